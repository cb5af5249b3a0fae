#pragma once

#include "engine/design/sample_keys.h"

namespace rowscope {

// A number for each record, in the order of their keys as far as it goes.
struct KeyRanks {
    std::vector<std::uint32_t> ofRecord; // empty if nothing is known
    std::uint64_t count = 1; // all are below this
    bool isWhole = false; // equal numbers are equal keys
};

// Sorts `records`, which must be ascending, by their entries in `keys`; equal ones keep their order. Returns where each
// run of equal keys starts.
std::vector<std::uint32_t> sortByKey(std::span<std::uint32_t> records, const PackedBytes& keys, const StopToken& stop,
                                     const KeyRanks& ranks = {});

} // namespace rowscope
