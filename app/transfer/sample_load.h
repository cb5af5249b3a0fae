#pragma once

#include "connectors/connection.h"
#include "engine/design/row_layout.h"
#include "engine/design/sample.h"

namespace rowscope {

struct LoadedSample {
    std::uint64_t rows = 0;
    std::uint64_t overwritten = 0; // records that a later one replaced
    std::uint64_t keyless = 0; // records left out, because the recipe cannot hold one of their values
};

// Writes the sample to a table that exists. Checks every value against its type first, and writes nothing if one is
// bad. Progress counts records.
LoadedSample loadSample(DataFacet& data, const TableName& table, const Sample& sample, const RowLayout& layout,
                        const Progress& progress, const StopToken& stop);

} // namespace rowscope
