#pragma once

#include "engine/design/query_plan.h"
#include "engine/design/sample_keys.h"

namespace rowscope {

// What one query costs on the sample.
struct ReadCost {
    QueryPlan plan;
    std::uint64_t rowsRead = 0;
    std::uint64_t rowsReturned = 0;
    bool isServed = false; // without a full scan, and without reading many times what it returns
    std::string problem; // why the query cannot be put; the rest is then empty

    // "1 get", "8 scans, 384 rows read, 48 returned", "full scan, 96,000 rows read, 4,000 returned", or the problem.
    std::string text() const;
};

ReadCost readCost(const Sample& sample, const SampleKeys& keys, const FieldQuery& query);

} // namespace rowscope
