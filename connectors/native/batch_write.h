#pragma once

#include "connectors/native/cluster.h"
#include "engine/model/mutation.h"

#include <span>

// DataFacet's two writes. Servers get their rows in parallel, and no row is sent again where that could apply it twice.
namespace rowscope::native {

MutationResult writeRow(Cluster& cluster, const TableName& table, const RowMutation& mutation,
                        const Condition& condition, const StopToken& stop);
std::vector<RowOutcome> writeRows(Cluster& cluster, const TableName& table, std::span<const RowMutation> rows,
                                  const StopToken& stop);

} // namespace rowscope::native
