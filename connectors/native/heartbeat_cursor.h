#pragma once

#include "engine/model/bytes.h"

#include <set>

namespace rowscope::native {

// Finds a row before which a forward scan has returned everything, from the cursors of its heartbeats.
//
// A cursor is the next row of whichever family the server last looked at, and a sparse family's can lie far beyond rows
// that the others have still to give. Of as many different cursors as there are families, either each family gave one,
// or one gave two and so has had the first of them read. Either way the scan has come to the lowest.
class HeartbeatCursor {
public:
    explicit HeartbeatCursor(std::size_t families) : m_families(families) {}

    std::optional<Bytes> reached(Bytes cursor);

private:
    std::size_t m_families;
    std::set<Bytes> m_cursors;
};

} // namespace rowscope::native
