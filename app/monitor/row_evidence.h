#pragma once

#include "engine/model/load_metric.h"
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
    bool isPartial = false; // it reached a limit before the end of the range
    double expectedWrites = 0; // in that span, going by the region's counters

    // Whether the scan found far fewer writes than the region counted.
    bool missesMost() const { return 4 * static_cast<double>(requests.size()) < expectedWrites; }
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

// How the reads, or the writes, lie among the rows.
struct RowSpread {
    enum class Drift { None, Rising, Falling };

    std::size_t requests = 0;
    std::vector<std::pair<BytesView, std::size_t>> rows; // in key order, with their requests; they view the evidence
    BytesView busiest;
    double busiestShare = 0;
    Drift drift = Drift::None; // whether later requests go to keys beyond the earlier ones

    static RowSpread of(const RowEvidence& evidence, LoadMetric metric);

    double shareBefore(BytesView key) const;
    // The row at which a split leaves the two sides most alike. There must be two rows.
    BytesView middle() const;
};

} // namespace rowscope
