#pragma once

#include "engine/model/scan.h"

#include <vector>

namespace rowscope {

// A scan as the user put it, which is what history and saved scans keep.
struct ScanRequest {
    enum class Mode { Prefix, Row, Range, Keys };

    Mode mode = Mode::Prefix;
    Bytes key; // the prefix, the row, or the start of the range
    Bytes stopKey;
    std::vector<Bytes> keys;
    Bytes goToKey; // leaves out the rows that the scan would return before this one
    ColumnSelection columns;
    TimeRange times;
    int maxVersions = 1;
    bool reversed = false;
    std::string filter; // as typed, in HBase's filter language

    static ScanRequest ofRow(Bytes row) { return {.mode = Mode::Row, .key = std::move(row)}; }

    // One scan, or one for each key, in the order of the results.
    std::vector<Scan> scans() const;
    // Newer cells are left out, so what it shows cannot be edited.
    bool showsThePast() const { return times != TimeRange(); }
    bool operator==(const ScanRequest&) const = default;
};

} // namespace rowscope
