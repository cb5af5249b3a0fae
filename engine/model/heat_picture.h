#pragma once

#include "engine/model/load_metric.h"
#include "engine/model/scan.h"

namespace rowscope {

// One metric of one table, by key range and time. Its bands are the ranges between all the bounds that it has had.
struct HeatPicture {
    // One region, or several that are pooled. It ends where the next begins.
    struct Patch {
        std::uint32_t band = 0; // its first
        std::uint32_t regions = 0; // none in a hole
        std::uint32_t server = 0; // into `servers`
        float amount = 0; // for each of its regions, on average
    };
    struct Moment {
        TimeRange times;
        Timestamp sampled = 0; // less than its length if it has taken in a gap
        double total = 0;
        std::vector<Patch> patches; // in key order, from the first band
    };

    LoadMetric metric = LoadMetric::Writes;
    std::vector<Bytes> keys{""}; // where each band starts
    std::vector<double> edges{0, 1}; // about how many regions lie before each band, and before the table's end
    std::vector<std::string> servers{""}; // the first stands for none, or several
    std::vector<Moment> moments; // oldest first, and the time between two is a gap
    double largest = 0;
};

} // namespace rowscope
