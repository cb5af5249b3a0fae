#pragma once

#include "app/monitor/load_snapshot.h"

#include <memory>

namespace rowscope {

// How often to sample. A region server reports every three seconds, and the local store whenever it is asked.
inline constexpr Timestamp clusterSamplingInterval = 5000;
inline constexpr Timestamp localSamplingInterval = 2000;

// Turns reports of counters into traffic. A counter that starts again, after a move, a split or a restart, counts from
// zero. One thread at a time.
class LoadTracker {
public:
    enum class Recent {
        LastFew, // samples
        SinceStart, // or since the last gap
    };

    explicit LoadTracker(Recent recent = Recent::LastFew);
    ~LoadTracker();

    // A report that comes over a minute after the one before follows a gap.
    LoadSnapshot add(LoadReport report, Timestamp now);
    // What happens before the next report is not counted.
    void noteGap();

private:
    struct Memory;

    Recent m_recent;
    std::unique_ptr<Memory> m_memory;
};

} // namespace rowscope
