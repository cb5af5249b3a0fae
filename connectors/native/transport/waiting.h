#pragma once

#include "engine/model/error.h"

#include <chrono>

namespace rowscope::native {

using Duration = std::chrono::milliseconds;
using Instant = std::chrono::steady_clock::time_point;

inline Instant now() {
    return std::chrono::steady_clock::now();
}

// How long to wait for a server.
struct Wait {
    StopToken stop;
    Duration silence; // between two bytes, so that a slow link can still carry a large reply
    Instant deadline = Instant::max();

    Instant next() const { return std::min(deadline, now() + silence); }
    Wait atMost(Duration limit) const { return {stop, std::min(silence, limit), deadline}; }
};

// Pauses that grow.
class Backoff {
public:
    explicit Backoff(Duration longest) : m_longest(longest) {}

    void pause(const StopToken& stop); // throws for a stop

private:
    Duration m_longest;
    Duration m_next{5};
};

std::uint64_t randomNumber(); // never 0, which HBase reads as "no nonce"

} // namespace rowscope::native
