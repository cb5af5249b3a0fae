#pragma once

#include <cstddef>

namespace rowscope {

inline constexpr std::size_t kibibyte = 1024;
inline constexpr std::size_t mebibyte = 1024 * kibibyte;

inline constexpr std::size_t maxRowKeyBytes = 32'767;
inline constexpr std::size_t maxFamilyNameBytes = 127;
inline constexpr std::size_t maxCellBytes = 10 * mebibyte; // with its key, as HBase counts it
inline constexpr std::size_t maxRegionsPerTable = 100'000;

} // namespace rowscope
