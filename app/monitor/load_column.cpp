#include "app/monitor/load_column.h"

#include <algorithm>
#include <set>

namespace rowscope {
namespace {

using Cells = std::vector<LoadCell>;

LoadCell& cellFrom(Cells& cells, BytesView key) {
    key = key.substr(0, longestKeptKey);
    if (key > cells.back().start) cells.push_back({Bytes(key)});
    return cells.back();
}

void add(LoadCell& cell, const WatchedRegion& region) {
    cell.reads += region.latest.reads;
    cell.writes += region.latest.writes;
    for (const LoadMetric metric : loadMetrics) {
        // A replica shares the primary's files.
        if (region.replica == 0 || metric == LoadMetric::Reads)
            cell.amounts[static_cast<std::size_t>(metric)] += amountOf(region, metric);
    }
    if (region.replica == 0) cell.server = ++cell.regions == 1 ? region.server : std::string();
}

// The cells with well over the mean, hottest first.
std::vector<std::size_t> outstanding(const Cells& cells, std::size_t metric, double regions, std::size_t most) {
    double total = 0;
    for (const LoadCell& cell : cells) total += cell.amounts[metric];
    std::vector<std::size_t> found;
    for (std::size_t at = 0; at < cells.size(); ++at) {
        if (cells[at].perRegion(metric) * regions > 1.5 * total) found.push_back(at);
    }
    most = std::min(most, found.size());
    // Ties are scattered, or the table's start would look warmer than the rest.
    std::ranges::partial_sort(found, found.begin() + most, {}, [&](std::size_t at) {
        return std::pair(-cells[at].perRegion(metric), at * 0x9E3779B97F4A7C15U);
    });
    found.resize(most);
    return found;
}

// Where the pooled cells start. Half lie evenly, and so hold still between samples; the metrics take turns at the rest.
std::set<std::size_t> cutsOf(const Cells& cells, std::size_t limit) {
    std::set<std::size_t> cuts{0};
    if (limit < fewestTellingCells) return cuts;
    const std::size_t even = std::min(limit / 2, limit - (2 * loadMetrics.size()));
    std::uint64_t regions = 0;
    for (const LoadCell& cell : cells) regions += cell.regions;
    std::uint64_t before = 0;
    for (std::size_t at = 0; at < cells.size() && cuts.size() < even; before += cells[at++].regions) {
        if (before * even >= cuts.size() * regions) cuts.insert(at);
    }
    std::array<std::vector<std::size_t>, loadMetrics.size()> hottest;
    for (std::size_t metric = 0; metric < hottest.size(); ++metric)
        hottest[metric] = outstanding(cells, metric, static_cast<double>(regions), limit);
    for (std::size_t rank = 0; rank < limit; ++rank) {
        for (const std::vector<std::size_t>& ranked : hottest) {
            if (rank < ranked.size() && cuts.size() + 2 <= limit) cuts.insert({ranked[rank], ranked[rank] + 1});
        }
    }
    return cuts;
}

} // namespace

LoadColumn loadColumnOf(const TableLoad& table, TimeRange times) {
    Cells cells(1);
    cells.reserve(table.regions.size());
    auto hole = table.holes.begin();
    for (const WatchedRegion& region : table.regions) {
        for (; hole != table.holes.end() && hole->start <= region.startKey; ++hole) cellFrom(cells, hole->start);
        add(cellFrom(cells, region.startKey), region);
    }
    for (; hole != table.holes.end(); ++hole) cellFrom(cells, hole->start);
    return {times, times.to - times.from, std::move(cells)};
}

void pool(LoadColumn& column, std::size_t limit) {
    if (column.cells.size() <= limit) return;
    const std::set<std::size_t> cuts = cutsOf(column.cells, limit);
    Cells pooled;
    auto cut = cuts.begin();
    for (std::size_t at = 0; at < column.cells.size(); ++at) {
        LoadCell& cell = column.cells[at];
        if (cut != cuts.end() && *cut == at) {
            pooled.push_back(std::move(cell));
            ++cut;
            continue;
        }
        LoadCell& into = pooled.back();
        into.server.clear();
        into.regions += cell.regions;
        into.reads += cell.reads;
        into.writes += cell.writes;
        for (std::size_t metric = 0; metric < cell.amounts.size(); ++metric)
            into.amounts[metric] += cell.amounts[metric];
    }
    column.cells = std::move(pooled);
}

} // namespace rowscope
