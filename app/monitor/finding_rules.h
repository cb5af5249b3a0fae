#pragma once

#include "app/monitor/findings.h"

// What the rules of findings share.
namespace rowscope::finding_rules {

// A finding that stands need only pass this share of each threshold, so that it does not flicker.
inline constexpr double standingEase = 0.7;

// The metric is Writes or Reads.
inline double rateOf(const Traffic& traffic, LoadMetric metric) {
    return metric == LoadMetric::Writes ? traffic.writeRate : traffic.readRate;
}

// The rate that a region has kept up both in the latest sample and before it. A burst adds nothing to it.
double steadyRate(const WatchedRegion& region, LoadMetric metric);

// The few regions that take far more than the others, the busiest first.
std::vector<const WatchedRegion*> hotRegions(const LoadSnapshot& snapshot, const TableLoad& table, LoadMetric metric,
                                             std::span<const Finding> standing);

// Adds those about sizes and files to those about load.
void addStorageFindings(const LoadSnapshot& snapshot, const TableLoad& table, const TableClues& clues,
                        std::vector<Finding>& findings);

double filesPerStore(const WatchedRegion& region);

std::string percent(double share); // "91%"

} // namespace rowscope::finding_rules
