#pragma once

#include "engine/model/limits.h"

#include <cstdint>

namespace rowscope {

inline constexpr std::uint64_t gibibyte = std::uint64_t{1024} * mebibyte;

// The cluster that a design is meant for, and the data it is to hold.
struct ClusterPlan {
    std::size_t servers = 4;
    std::uint64_t heapBytes = 31 * gibibyte;
    double memstoreShare = 0.4;
    std::uint64_t flushBytes = 128 * mebibyte;
    std::uint64_t regionBytes = 10 * gibibyte;
    std::uint64_t dataBytes = 100 * gibibyte; // of one copy
    std::size_t replication = 3;

    bool operator==(const ClusterPlan&) const = default;
};

} // namespace rowscope
