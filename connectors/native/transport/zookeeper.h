#pragma once

#include "connectors/native/transport/dialer.h"

namespace rowscope::native {

// The data of one znode, in a session of its own. Empty if there is no such node.
std::optional<Bytes> readZnode(const Dialer& dialer, const Endpoint& server, const std::string& path, const Wait& wait);

} // namespace rowscope::native
