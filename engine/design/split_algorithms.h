#pragma once

#include "engine/model/bytes.h"

#include <vector>

// HBase's ways to split a new table, byte for byte. Each gives one key fewer than there are regions, in order, and
// throws where HBase would refuse. An empty `first` or `last` means HBase's default.
namespace rowscope {

// HexStringSplit and DecimalStringSplit: numbers from 0 to ffffffff or 99999999, as wide as `last`.
std::vector<Bytes> hexSplits(std::size_t regions, BytesView first = {}, BytesView last = {});
std::vector<Bytes> decimalSplits(std::size_t regions, BytesView first = {}, BytesView last = {});

// UniformSplit: any bytes, up to eight of \xFF.
std::vector<Bytes> uniformSplits(std::size_t regions, BytesView first = {}, BytesView last = {});

// Admin.createTable(table, first, last, regions). Both keys are required, and are the outer split keys.
std::vector<Bytes> evenByteSplits(std::size_t regions, BytesView first, BytesView last);

void requireRegionCount(std::size_t regions);

} // namespace rowscope
