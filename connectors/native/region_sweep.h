#pragma once

#include "connectors/native/cluster.h"
#include "engine/model/progress.h"

// Work on every region of an enabled table. Each server has only a few regions in hand at a time, which spares the
// cluster and lets a stop leave the others untouched. A region that moves, splits or merges is done where it went.
namespace rowscope::native {

void flushTable(Cluster& cluster, const TableName& table, const Progress& progress, const StopToken& stop);
void compactTable(Cluster& cluster, const TableName& table, CompactionKind kind, const Progress& progress,
                  const StopToken& stop);

} // namespace rowscope::native
