#pragma once

#include "app/monitor/finding.h"
#include "app/monitor/load_snapshot.h"

namespace rowscope {

// About the servers, with the load of all tables on them. The gravest comes first.
std::vector<Finding> findingsOnServers(const LoadSnapshot& snapshot);

} // namespace rowscope
