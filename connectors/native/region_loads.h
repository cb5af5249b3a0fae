#pragma once

#include "connectors/native/cluster.h"

namespace rowscope::wire {
class ServerName;
} // namespace rowscope::wire

// What the region servers themselves report, since the master's figures are seconds old.
namespace rowscope::native {

struct LoadedRegion {
    Location location;
    RegionLoad load; // zero while it is not open
    Timestamp lastMajorCompaction = 0;
};

std::vector<LoadedRegion> loadedRegions(Cluster& cluster, const TableName& table, const KeyRange& rows,
                                        const StopToken& stop);
std::vector<ServerInfo> loadedServers(Cluster& cluster, const StopToken& stop);

// With its start code, as the master knows it. Throws NotFound.
wire::ServerName liveServerNamed(Cluster& cluster, const std::string& name, const StopToken& stop);

} // namespace rowscope::native
