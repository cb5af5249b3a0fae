#include "connectors/native/heartbeat_cursor.h"

namespace rowscope::native {

std::optional<Bytes> HeartbeatCursor::reached(Bytes cursor) {
    m_cursors.insert(std::move(cursor));
    if (m_cursors.size() < m_families) return std::nullopt;
    return std::move(m_cursors.extract(m_cursors.begin()).value());
}

} // namespace rowscope::native
