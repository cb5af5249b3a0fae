#pragma once

#include "connectors/cluster_address.h"

// Host aliases as people type them: a line each, as in "rs1.internal = 10.0.0.5" or "rs1:16020 = localhost:26020".
namespace rowscope {

// Throws InvalidArgument, naming the line.
std::vector<HostAlias> parseHostAliases(std::string_view text);
std::string textOf(const std::vector<HostAlias>& aliases);

} // namespace rowscope
