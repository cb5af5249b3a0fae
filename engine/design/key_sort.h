#pragma once

#include "engine/design/sample_keys.h"

namespace rowscope {

// Sorts `records`, which must be ascending, by their entries in `keys`; equal ones keep their order. Returns where each
// run of equal keys starts.
std::vector<std::uint32_t> sortByKey(std::span<std::uint32_t> records, const PackedBytes& keys, const StopToken& stop);

} // namespace rowscope
