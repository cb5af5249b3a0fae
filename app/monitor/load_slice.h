#pragma once

#include "app/monitor/load_column.h"

namespace rowscope {

// All tables over an interval, by their names' text.
using LoadSlice = std::map<std::string, LoadColumn, std::less<>>;

inline constexpr std::size_t mostCellsOfATable = 256;

// Both are pooled to a bounded size. The slices come oldest first.
LoadSlice sliceOf(const LoadSnapshot& snapshot);
LoadSlice mergedSlice(std::vector<LoadSlice> slices);

// The bytes are described in docs/history.md. Unpacking throws Corruption.
Bytes packSlice(const LoadSlice& slice);
LoadSlice unpackSlice(BytesView packed, std::optional<std::string_view> onlyTable = {});

} // namespace rowscope
