#pragma once

#include "app/monitor/key_text.h"
#include "app/monitor/load_snapshot.h"

namespace rowscope {

struct RegionReportStyle {
    bool hasRates = false;
    bool hasAllFigures = false;
    bool hasBars = false;
    ClusterFacts cluster;
};

// A heading, a line for each region, and a line for each thing that is amiss.
std::string regionsText(const TableLoad& table, const KeyText& keys, const RegionReportStyle& style);
// An object, with every figure and a line for each region.
std::string regionsJson(const TableLoad& table, bool hasRates);

} // namespace rowscope
