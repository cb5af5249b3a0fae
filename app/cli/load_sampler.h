#pragma once

#include "app/monitor/load_tracker.h"
#include "connectors/connection.h"

#include <chrono>

namespace rowscope {

// Takes a number of seconds, up to a year's.
std::chrono::seconds parseSeconds(std::string_view text);

// Samples a connection's load at even intervals.
class LoadSampler {
public:
    // Takes the first sample. If `table` is given, it must be there and enabled.
    LoadSampler(Connection& connection, const std::optional<TableName>& table, LoadTracker::Recent recent,
                StopToken stop);

    LoadSnapshot& snapshot() { return m_snapshot; }
    // Whether nobody else can send requests while this process is connected.
    bool isAlone() const { return m_snapshot.cluster.hasVirtualServers; }
    void warnIfAlone() const;

    // Without a length it never ends. It takes longer than asked, rather than have fewer intervals than `fewest`, or
    // ones in which a server has not reported.
    void plan(std::optional<std::chrono::seconds> length, int fewest);
    bool isOver() const { return m_due >= m_end; }
    // Waits for the next sample and takes it. After an error it can be called again.
    void advance();
    void tellProgress(const Progress& progress) const;

private:
    using Steady = std::chrono::steady_clock;

    Connection& m_connection;
    StopToken m_stop;
    LoadTracker m_tracker;
    LoadSnapshot m_snapshot;
    Steady::time_point m_start = Steady::now();
    Steady::time_point m_due = m_start;
    Steady::time_point m_end = Steady::time_point::max();
    Steady::duration m_interval{};
};

} // namespace rowscope
