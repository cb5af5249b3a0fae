#pragma once

#include "engine/model/scan.h"
#include "engine/model/schema.h"

namespace rowscope {

// A sentence or two for each way in which a ScanRequest's filter may not do what the user expects. Throws if it does
// not parse, or names a family that the table lacks, which HBase would take for a missing column.
std::vector<std::string> filterNotes(std::string_view filter, const ColumnSelection& columns, const TableSchema& table);

bool reads(const ColumnSelection& columns, const Column& column);

// Those that keep more than one version.
std::set<Bytes> familiesWithVersions(const TableSchema& table);

} // namespace rowscope
