#pragma once

#include "app/tables/field_check.h"
#include "engine/model/scan_request.h"

// Work on every row that a scan returns.
namespace rowscope {

// The timestamps that a scan has met, by which a cell that is written later can be told without trusting any clock.
// It keeps the newest of them, not just one, so that a few cells dated in the future do not blind it.
class KnownTimes {
public:
    void add(Timestamp time);
    // Also true for any time older than all that it keeps, once it is full.
    bool mayInclude(Timestamp time) const;

private:
    static constexpr std::size_t capacity = 10'000;

    std::set<Timestamp> m_newest;
};

struct RowCount {
    static constexpr std::size_t maxKeys = 1000;

    std::uint64_t rows = 0;
    std::vector<Bytes> firstKeys;
    KnownTimes times;
    StoredValues stored; // by which a search read its cells
    std::set<std::string> doubtedFields; // in which some of the rows may differ from what was searched for

    bool hasAllKeys() const { return firstKeys.size() == rows; }
};

RowCount countRows(DataFacet& data, const TableName& table, const ScanRequest& request, const Progress& progress,
                   const StopToken& stop, const StoredValues& stored = {});

struct DeletedRows {
    std::uint64_t rows = 0;
    std::uint64_t spared = 0; // because the scan shows a cell of theirs that was written after the count
    bool labelledCellsStay = false;
};

// Deletes the rows that were counted, whole, whatever columns the scan reads. The server stamps the markers.
// An error or a stop says how many rows are gone already, and names any whose fate is unknown.
DeletedRows deleteRows(DataFacet& data, const TableName& table, const ScanRequest& request, const RowCount& count,
                       const Progress& progress, const StopToken& stop);

} // namespace rowscope
