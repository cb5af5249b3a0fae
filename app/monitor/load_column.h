#pragma once

#include "app/monitor/load_snapshot.h"
#include "engine/model/heat_picture.h"

#include <span>

namespace rowscope {

// One region, or several neighbours together. It ends where the next begins.
struct LoadCell {
    Bytes start;
    std::string server; // empty unless it is one region, which stayed on one
    std::uint64_t regions = 0; // none in a hole
    std::uint64_t reads = 0;
    std::uint64_t writes = 0;
    std::array<double, loadMetrics.size()> amounts{}; // by LoadMetric, on average over the time that was sampled

    double perRegion(std::size_t metric) const { return amounts[metric] / std::max<double>(regions, 1); }
};

// A table over an interval.
struct LoadColumn {
    TimeRange times;
    Timestamp sampled = 0; // how much of that
    std::vector<LoadCell> cells; // in key order, from the empty key
};

inline constexpr std::size_t longestKeptKey = 256;
// Enough for the hottest region in each metric, and for what lies around them.
inline constexpr std::size_t fewestTellingCells = (2 * loadMetrics.size()) + 2;

// A cell for each region and each hole.
LoadColumn loadColumnOf(const TableLoad& table, TimeRange times);

// Joins neighbours until at most `limit` cells are left, and spares those that stand out.
void pool(LoadColumn& column, std::size_t limit);

// These take columns of one table, oldest first. The counts of the merged one add up to theirs exactly.
LoadColumn mergedColumn(std::span<const LoadColumn> columns);
HeatPicture pictureOf(std::span<const LoadColumn> columns, LoadMetric metric);

} // namespace rowscope
