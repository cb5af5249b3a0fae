#pragma once

#include "connectors/connection.h"
#include "engine/model/scan_request.h"

// Work on every row that a scan returns.
namespace rowscope {

struct RowCount {
    static constexpr std::size_t maxKeys = 1000;

    std::uint64_t rows = 0;
    std::vector<Bytes> firstKeys;

    bool hasAllKeys() const { return firstKeys.size() == rows; }
};

RowCount countRows(DataFacet& data, const TableName& table, const ScanRequest& request, const Progress& progress,
                   const StopToken& stop);

// Deletes whole rows, whatever columns the scan reads, and returns how many. Cells stamped after `upTo` stay.
// An error or a stop says how many rows are gone already.
std::uint64_t deleteRows(DataFacet& data, const TableName& table, const ScanRequest& request, Timestamp upTo,
                         const Progress& progress, const StopToken& stop);

} // namespace rowscope
