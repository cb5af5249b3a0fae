#pragma once

#include "engine/regions/table_directory.h"

namespace rowscope {

struct LoadReport;

// What a store without tables reports. `openedAt` is when its servers started.
LoadReport idleLoadReport(Timestamp openedAt, Timestamp now);
// Loads no region.
LoadReport loadReportOf(TableDirectory& tables, Timestamp openedAt, Timestamp now, const StopToken& stop);

} // namespace rowscope
