#pragma once

#include "engine/model/load_metric.h"
#include "engine/model/load_report.h"
#include "engine/model/scan.h"

namespace rowscope {

// Requests, counted and per second. The rates go by the servers' own clocks, so they are not the counts over the
// length of an interval.
struct Traffic {
    std::uint64_t reads = 0;
    std::uint64_t writes = 0;
    double readRate = 0;
    double writeRate = 0;

    Traffic& operator+=(const Traffic& other);
};

// Of a region, or of several together.
struct LoadTotals {
    RegionLoad load;
    Traffic latest;
    Traffic recent;
    std::size_t regionCount = 0;
};

struct WatchedRegion : RegionReport {
    bool hasTraffic = false; // there is an earlier report to compare with
    Traffic latest; // since the sample before
    Traffic recent; // over the last few samples, which is steadier
    int recentSamples = 0; // fewer for a region that is new
    int busySamples = 0; // of those, the ones in which it took a request

    std::uint64_t bytes() const { return storeFileBytes + memstoreBytes; }
};

struct TableLoad {
    TableName name;
    std::vector<WatchedRegion> regions; // by start key, and then by replica
    std::vector<KeyRange> holes; // that no primary covers
    std::vector<KeyRange> overlaps; // that several do
    LoadTotals totals; // replicas add their requests, but not their sizes or their count

    // The primary. Null in a hole.
    const WatchedRegion* regionHolding(BytesView key) const;
    const WatchedRegion* find(const EncodedName& id) const;
};

struct ServerLoad : ServerReport {
    LoadTotals totals;
};

// A connection's load at one moment. It never changes, so threads share it.
struct LoadSnapshot {
    // By this machine's clock: when the sample before was taken, and this one. They are equal in the first sample, and
    // in the first after a gap, which have no traffic.
    Timestamp from = 0;
    Timestamp to = 0;
    Timestamp recentFrom = 0; // where `recent` begins
    ClusterFacts cluster;
    std::vector<ServerLoad> servers; // by name
    std::vector<TableLoad> tables; // by name

    bool hasTraffic() const { return to > from; }
    const TableLoad* find(const TableName& table) const;
    // Into `servers`. None for one that is not live.
    std::optional<std::size_t> serverIndex(std::string_view name) const;
};

// Rates are the latest ones. Size is that of the store files and the memstore together.
double amountOf(const WatchedRegion& region, LoadMetric metric);
double amountOf(const LoadTotals& totals, LoadMetric metric);

} // namespace rowscope
