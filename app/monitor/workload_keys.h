#pragma once

#include "app/monitor/workload.h"

namespace rowscope {

// Gives the row of each request in turn. One thread at a time.
using NextRow = std::function<Bytes(bool isWrite)>;

// Keys are spelled as the table's split keys are: in decimal, hex, text or binary. `lastRow` is that of the last
// region, or empty, and only Sequential needs it. Throws for a replay without keys.
NextRow rowsOfWorkload(const Workload& workload, const std::vector<RegionInfo>& regions, const Bytes& lastRow);

} // namespace rowscope
