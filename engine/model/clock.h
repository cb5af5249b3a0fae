#pragma once

#include <cstdint>
#include <limits>

namespace rowscope {

// Milliseconds since 1970, unless the writer gave them another meaning. Never negative in a cell.
using Timestamp = std::int64_t;
inline constexpr Timestamp endOfTime = std::numeric_limits<Timestamp>::max();

// Thread-safe.
class Clock {
public:
    virtual ~Clock() = default;
    virtual Timestamp now() = 0;
    // Returns once now() no longer gives `time`.
    virtual void waitOut(Timestamp time) = 0;
};

Clock& systemClock();

} // namespace rowscope
