#pragma once

#include <array>

namespace rowscope {

// What a picture of regions is coloured or sized by. Writes and reads are per second, and sizes are in bytes.
enum class LoadMetric { Writes, Reads, Size, Memstore, StoreFiles };

inline constexpr std::array loadMetrics{LoadMetric::Writes, LoadMetric::Reads, LoadMetric::Size, LoadMetric::Memstore,
                                        LoadMetric::StoreFiles};

} // namespace rowscope
