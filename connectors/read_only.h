#pragma once

#include "connectors/connection.h"

namespace rowscope {

// Refuses every call that would change anything, flush, compaction and region work included, with ErrorKind::ReadOnly.
std::unique_ptr<Connection> makeReadOnly(std::unique_ptr<Connection> inner);

} // namespace rowscope
