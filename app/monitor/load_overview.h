#pragma once

#include "app/monitor/load_snapshot.h"

// A whole connection's load, cut down to what one page can show. Nothing here points into the snapshot.
namespace rowscope {

using OverviewMetric = std::optional<LoadMetric>; // none counts regions

struct RegionOfTable {
    TableName table;
    WatchedRegion region;
};

enum class RankLevel { Namespaces, Tables, Regions, Servers, Transitions };

struct RankQuery {
    RankLevel level = RankLevel::Tables;
    std::string within; // a namespace for Tables, a server for Regions; empty for all

    bool operator==(const RankQuery&) const = default;
};

struct RankedLine {
    std::string id; // the name of a namespace, a table or a server, or a region's encoded name
    TableName table; // of a table or a region
    LoadTotals totals;
    double amount = 0;
    std::size_t tableCount = 0; // of a namespace
    std::optional<WatchedRegion> region;
    std::optional<ServerReport> server; // none for a dead one
};

struct LoadRanking {
    static constexpr std::size_t longest = 1000;

    RankQuery query;
    OverviewMetric metric;
    std::vector<RankedLine> lines; // the busiest first; ties go by requests, and then by size
    std::size_t count = 0; // with those that were left out
    double total = 0; // likewise
};

LoadRanking rankLoad(const LoadSnapshot& snapshot, const RankQuery& query, OverviewMetric metric);

// What each server holds.
struct ServerStacks {
    static constexpr std::size_t colorCount = 6;

    struct Piece {
        double amount = 0;
        std::size_t color = 0; // into `colored`, or colorCount for the other tables
        std::size_t regionCount = 1;
        std::optional<RegionOfTable> one; // none for small regions together
    };
    struct Stack {
        std::string server;
        std::size_t regionCount = 0;
        double amount = 0;
        std::vector<Piece> pieces; // by colour, then by table and key; each colour ends with its small regions
    };

    OverviewMetric metric; // none also where the one that was asked for is zero everywhere
    std::array<std::optional<TableName>, colorCount> colored; // the tables with the most
    std::vector<Stack> stacks; // every live server, by name
    double total = 0;
};

// A table keeps the colour that it had in `colored` for as long as it has one.
ServerStacks stackServers(const LoadSnapshot& snapshot, OverviewMetric metric,
                          const decltype(ServerStacks::colored)& colored = {});

struct ConnectionSummary {
    Timestamp takenAt = 0;
    bool hasTraffic = false;
    ClusterFacts cluster; // without dead servers that have come back
    LoadTotals totals;
    std::size_t tableCount = 0;
    std::size_t serverCount = 0;
    std::size_t transitionCount = 0;
    std::uint64_t usedHeapBytes = 0;
    std::uint64_t heapBytes = 0;
    std::vector<TableName> busiestTables; // a few, by their recent requests; none that is idle
};

ConnectionSummary summarizeLoad(const LoadSnapshot& snapshot);

} // namespace rowscope
