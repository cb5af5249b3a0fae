#pragma once

#include "engine/model/clock.h"

#include <atomic>

namespace rowscope {

// Stands still until it is moved or waited for, so everything happens "within a millisecond".
class ManualClock final : public Clock {
public:
    Timestamp now() override { return m_now; }
    void waitOut(Timestamp time) override { m_now.compare_exchange_strong(time, time + 1); }
    void advance(std::int64_t millis) { m_now += millis; }

private:
    std::atomic<Timestamp> m_now = 1'800'000'000'000;
};

} // namespace rowscope
