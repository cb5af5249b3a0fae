#include "app/monitor/load_overview.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <tuple>

namespace rowscope {
namespace {

using Colored = decltype(ServerStacks::colored);
using Weight = std::tuple<double, double, double>;

double measureOf(const LoadTotals& totals, OverviewMetric metric) {
    return metric ? amountOf(totals, *metric) : static_cast<double>(totals.regionCount);
}

LoadTotals totalsOf(const WatchedRegion& region) {
    return {region, region.latest, region.recent, 1};
}

Weight weightOf(const LoadTotals& totals, OverviewMetric metric) {
    return {measureOf(totals, metric), totals.recent.readRate + totals.recent.writeRate,
            amountOf(totals, LoadMetric::Size)};
}

void addTo(LoadTotals& sum, const LoadTotals& part) {
    sum.load += part.load;
    sum.latest += part.latest;
    sum.recent += part.recent;
    sum.regionCount += part.regionCount;
}

// The places of the heaviest, which come first. Equals keep their order.
std::vector<std::size_t> heaviest(const std::vector<Weight>& weights, std::size_t most) {
    std::vector<std::size_t> order(weights.size());
    std::iota(order.begin(), order.end(), 0);
    const std::size_t kept = std::min(most, order.size());
    std::ranges::partial_sort(
        order, order.begin() + static_cast<std::ptrdiff_t>(kept),
        [&](std::size_t a, std::size_t b) { return std::tie(weights[b], a) < std::tie(weights[a], b); });
    order.resize(kept);
    return order;
}

// Lines are made only for the candidates that are kept.
template <typename Candidates, typename TotalsOf, typename LineOf>
void rank(LoadRanking& ranking, const Candidates& candidates, TotalsOf totals, LineOf lineOf) {
    std::vector<Weight> weights;
    weights.reserve(candidates.size());
    for (const auto& candidate : candidates) {
        weights.push_back(weightOf(std::invoke(totals, candidate), ranking.metric));
        ranking.total += std::get<0>(weights.back());
    }
    ranking.count = candidates.size();
    for (const std::size_t place : heaviest(weights, LoadRanking::longest)) {
        RankedLine& line = ranking.lines.emplace_back(lineOf(candidates[place]));
        line.totals = std::invoke(totals, candidates[place]);
        line.amount = std::get<0>(weights[place]);
    }
}

void rankNamespaces(LoadRanking& ranking, const LoadSnapshot& snapshot) {
    std::vector<RankedLine> spaces;
    for (const TableLoad& table : snapshot.tables) {
        if (spaces.empty() || spaces.back().id != table.name.space) spaces.push_back({table.name.space});
        addTo(spaces.back().totals, table.totals);
        ++spaces.back().tableCount;
    }
    rank(ranking, spaces, &RankedLine::totals, std::identity());
}

void rankTables(LoadRanking& ranking, const LoadSnapshot& snapshot) {
    std::vector<const TableLoad*> tables;
    for (const TableLoad& table : snapshot.tables) {
        if (ranking.query.within.empty() || table.name.space == ranking.query.within) tables.push_back(&table);
    }
    rank(ranking, tables, &TableLoad::totals,
         [](const TableLoad* table) { return RankedLine{table->name.text(), table->name}; });
}

void rankRegions(LoadRanking& ranking, const LoadSnapshot& snapshot) {
    const RankQuery& query = ranking.query;
    std::vector<std::pair<const TableLoad*, const WatchedRegion*>> regions;
    for (const TableLoad& table : snapshot.tables) {
        for (const WatchedRegion& region : table.regions) {
            if (query.level == RankLevel::Transitions && region.transition.empty()) continue;
            if (query.within.empty() || region.server == query.within) regions.emplace_back(&table, &region);
        }
    }
    rank(
        ranking, regions, [](const auto& each) { return totalsOf(*each.second); },
        [](const auto& each) {
            return RankedLine{.id = each.second->id, .table = each.first->name, .region = *each.second};
        });
}

void rankServers(LoadRanking& ranking, const LoadSnapshot& snapshot) {
    rank(ranking, snapshot.servers, &ServerLoad::totals,
         [](const ServerLoad& server) { return RankedLine{.id = server.name, .server = server}; });
    for (const std::string& dead : snapshot.cluster.deadServers) {
        if (snapshot.serverIndex(dead)) continue; // it has come back
        ranking.lines.push_back({dead});
        ++ranking.count;
    }
}

// By the recent requests too, so that a quiet moment does not change the picture.
bool isZeroEverywhere(const LoadSnapshot& snapshot, LoadMetric metric) {
    return std::ranges::all_of(snapshot.servers, [metric](const ServerLoad& server) {
        return amountOf(server.totals, metric) == 0 &&
               amountOf(LoadTotals{server.totals.load, server.totals.recent}, metric) == 0;
    });
}

Colored chooseColored(const LoadSnapshot& snapshot, OverviewMetric metric, Colored colored) {
    std::vector<Weight> weights;
    weights.reserve(snapshot.tables.size());
    for (const TableLoad& table : snapshot.tables) weights.push_back(weightOf(table.totals, metric));
    std::vector<TableName> chosen;
    for (const std::size_t place : heaviest(weights, colored.size())) chosen.emplace_back(snapshot.tables[place].name);
    for (std::optional<TableName>& table : colored) {
        if (table && std::erase(chosen, *table) == 0) table.reset();
    }
    for (TableName& table : chosen) *std::ranges::find(colored, std::optional<TableName>()) = std::move(table);
    return colored;
}

// Under about four pixels. With many servers it is more, which bounds the number of pieces.
double smallestPiece(const LoadSnapshot& snapshot, OverviewMetric metric) {
    double largest = 0;
    for (const ServerLoad& server : snapshot.servers) largest = std::max(largest, measureOf(server.totals, metric));
    return largest / std::clamp(5000 / static_cast<double>(snapshot.servers.size() + 1), 10.0, 150.0);
}

} // namespace

LoadRanking rankLoad(const LoadSnapshot& snapshot, const RankQuery& query, OverviewMetric metric) {
    LoadRanking ranking{query, metric};
    switch (query.level) {
    case RankLevel::Namespaces: rankNamespaces(ranking, snapshot); break;
    case RankLevel::Tables: rankTables(ranking, snapshot); break;
    case RankLevel::Servers: rankServers(ranking, snapshot); break;
    case RankLevel::Regions:
    case RankLevel::Transitions: rankRegions(ranking, snapshot); break;
    }
    return ranking;
}

ServerStacks stackServers(const LoadSnapshot& snapshot, OverviewMetric metric, const Colored& colored) {
    using Piece = ServerStacks::Piece;
    if (metric && isZeroEverywhere(snapshot, *metric)) metric.reset();
    ServerStacks made{metric, chooseColored(snapshot, metric, colored)};
    for (const ServerLoad& server : snapshot.servers) {
        made.total += made.stacks
                          .emplace_back(ServerStacks::Stack{server.name, server.totals.regionCount,
                                                            measureOf(server.totals, metric)})
                          .amount;
    }
    std::array<std::vector<const TableLoad*>, ServerStacks::colorCount + 1> tablesOfColor;
    for (const TableLoad& table : snapshot.tables)
        tablesOfColor[std::ranges::find(made.colored, std::optional(table.name)) - made.colored.begin()].push_back(
            &table);

    const double smallest = smallestPiece(snapshot, metric);
    for (std::size_t color = 0; color < tablesOfColor.size(); ++color) {
        std::map<std::size_t, Piece> pools; // by server
        for (const TableLoad* table : tablesOfColor[color]) {
            for (const WatchedRegion& region : table->regions) {
                const double amount = measureOf(totalsOf(region), metric);
                const std::optional<std::size_t> server = snapshot.serverIndex(region.server);
                if (!server || amount <= 0) continue;
                if (amount >= smallest) {
                    made.stacks[*server].pieces.push_back({amount, color, 1, RegionOfTable{table->name, region}});
                    continue;
                }
                Piece& pool = pools.try_emplace(*server, Piece{0, color, 0}).first->second;
                pool.amount += amount;
                ++pool.regionCount;
            }
        }
        for (const auto& [server, pool] : pools) made.stacks[server].pieces.push_back(pool);
    }
    return made;
}

ConnectionSummary summarizeLoad(const LoadSnapshot& snapshot) {
    ConnectionSummary summary{snapshot.to, snapshot.hasTraffic(),  snapshot.cluster,
                              {},          snapshot.tables.size(), snapshot.servers.size()};
    std::erase_if(summary.cluster.deadServers, [&](const std::string& name) { return snapshot.serverIndex(name); });
    constexpr std::size_t mostBusiest = 5;
    std::vector<Weight> requests;
    requests.reserve(snapshot.tables.size());
    for (const TableLoad& table : snapshot.tables) {
        requests.emplace_back(table.totals.recent.readRate + table.totals.recent.writeRate, 0, 0);
        addTo(summary.totals, table.totals);
        summary.transitionCount +=
            std::ranges::count_if(table.regions, [](const WatchedRegion& each) { return !each.transition.empty(); });
    }
    for (const std::size_t place : heaviest(requests, mostBusiest)) {
        if (requests[place] > Weight()) summary.busiestTables.push_back(snapshot.tables[place].name);
    }
    for (const ServerLoad& server : snapshot.servers) {
        summary.usedHeapBytes += server.usedHeapBytes;
        summary.heapBytes += server.heapBytes;
    }
    return summary;
}

} // namespace rowscope
