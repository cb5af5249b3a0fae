#pragma once

#include "engine/model/error.h"
#include "engine/model/region_info.h"

#include <master.pb.h>

namespace rowscope {
class RegionFigures;
struct LoadReport;
} // namespace rowscope

// What the master knows of its cluster. Each server tells it its load every few seconds.
namespace rowscope::native {

class Cluster;

using StatusPart = wire::StatusRequest::Part;

// One request.
wire::ClusterStatus clusterStatus(Cluster& cluster, std::initializer_list<StatusPart> parts, const StopToken& stop);

std::string serverText(const wire::ServerName& server); // "host:port"; empty for none
std::string_view stateText(std::uint32_t regionState); // such as "OPENING"
RegionLoad loadOf(const wire::RegionLoad& load);
RegionFigures figuresOf(const wire::RegionLoad& load);
// All but the tables.
LoadReport serversOf(const wire::ClusterStatus& status);

} // namespace rowscope::native
