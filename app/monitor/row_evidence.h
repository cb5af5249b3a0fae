#pragma once

#include "engine/model/load_report.h"
#include "engine/model/scan.h"

namespace rowscope {

// Which rows of a range took its latest requests.
struct RowEvidence {
    KeyRange rows;
    std::vector<RowRequest> requests; // oldest first
    Timestamp takenAt = 0; // the `to` of the snapshot that it goes with

    // Read from stored versions, which show no reads. Otherwise the connection counted the requests.
    bool isScanned = false;
    Timestamp span = 0; // how far back the scan looked
    bool isPartial = false; // it reached a limit, so it saw parts from all over the range
    double expectedWrites = 0; // in that span, going by the region's counters

    // What it rests on and what it cannot see, in whole sentences.
    std::string basis() const;
};

struct BusyRow {
    Bytes row;
    std::size_t reads = 0;
    std::size_t writes = 0;
};

// The busiest first.
std::vector<BusyRow> busiestRows(const RowEvidence& evidence, std::size_t most);

} // namespace rowscope
