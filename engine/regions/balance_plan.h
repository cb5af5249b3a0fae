#pragma once

#include <cstddef>
#include <vector>

namespace rowscope {

// For each table, the server of each of its regions, as a number below the count of servers.
using Placement = std::vector<std::vector<std::size_t>>;

// No server has two regions more than another, of any one table or of all together. A placement that is like that
// already stays as it is.
Placement balanced(Placement placement, std::size_t serverCount);

} // namespace rowscope
