#pragma once

#include "engine/design/cluster_plan.h"

#include <string>
#include <vector>

namespace rowscope {

// How many regions a cluster can write to, how many its data needs, and what follows from the two.
struct Sizing {
    // One sum, for people to check.
    struct Step {
        std::string name; // "Regions by data"
        std::string formula; // "size / region size"
        std::string working; // "4,000 GB / 10 GB"
        std::string result; // "400 regions"
    };

    // The least that a production cluster starts with.
    static constexpr std::size_t masters = 3;
    static constexpr std::size_t leastWorkers = 4;
    static constexpr std::size_t managementNodes = 1;

    std::uint64_t regionsByMemory = 0; // whose memstores can all be full at once; rounded down
    std::uint64_t regionsByData = 0; // rounded up
    std::uint64_t diskPerServer = 0; // in bytes, with every replica
    std::uint64_t serversForData = 0; // the fewest whose memory supports regionsByData
    std::uint64_t workers = 0; // for production
    std::uint64_t regions = 0; // to start a table with: by data, but one for each server, and at most a table's limit

    std::vector<Step> steps;
    std::string verdict; // whole sentences: whether the data fits, and what to change if it does not
    std::vector<std::string> notes; // on figures outside what is usual

    bool fits() const { return regionsByData <= regionsByMemory; }
};

// Both throw for a figure that is zero or out of range, naming it.
Sizing sizingOf(const ClusterPlan& cluster, std::size_t families);
std::uint64_t regionsByMemory(const ClusterPlan& cluster, std::size_t families);

// As people type it, and so that parseSize gives it back: "4,000 GB" where formatSize says "3.9 TB".
std::string exactSize(std::uint64_t bytes);

} // namespace rowscope
