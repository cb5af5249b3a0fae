#pragma once

#include "engine/design/advice/row_facts.h"
#include "engine/design/cluster_plan.h"
#include "engine/design/split_plan.h"
#include "engine/model/schema.h"

namespace rowscope {

struct RegionFacts {
    std::size_t count = 1;
    std::uint64_t bytes = 0; // of all regions together
    std::uint64_t largestBytes = 0;
    std::size_t regionsRead = 0; // for the rows that were measured
    std::size_t emptyRegions = 0; // of those
    std::size_t unreachable = 0; // by any key
    std::string whyUnreachable; // whole sentences
    std::optional<SplitPlan> betterSplits;
};

// What is known of a table, or of a design for one.
struct TableFacts {
    bool isDesign = false; // its sizes are planned, and its rows are a sample's
    TableSchema schema; // need not be one that HBase would take
    std::optional<RowFacts> rows;
    std::optional<RegionFacts> regions;
    // Of a live table only the servers are known, and the rest is assumed.
    std::optional<ClusterPlan> cluster;
    std::string everWideningField; // one that only rises, and is in the qualifier but not in the rowkey
};

} // namespace rowscope
