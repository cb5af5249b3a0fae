#pragma once

#include "connectors/connection.h"

#include <chrono>

namespace rowscope {

struct SampleKeys;

// Made-up traffic for a table.
struct Workload {
    enum class Pattern {
        Sequential, // rising keys, after the table's last
        Uniform, // the same share for each of the regions that the table has at the start
        Zipf, // a thousand neighbouring rows, of which a few take most and none takes half
        HotRow,
        Replay, // the keys of `replayed` as they arrived, round and round
    };

    Pattern pattern = Pattern::Uniform;
    double readShare = 0; // from 0 to 1
    std::uint64_t rate = 1000; // requests per second
    std::chrono::milliseconds duration = std::chrono::seconds(60);
    std::uint64_t seed = 1;
    std::shared_ptr<const SampleKeys> replayed;
    bool endsOnTime = false; // and sends fewer requests, if the connection cannot keep up

    std::uint64_t requests() const { return rate * duration.count() / 1000; }
};

// As the regions count them: one for each put, and one for each get, hit or miss.
struct WorkloadTotals {
    std::uint64_t reads = 0;
    std::uint64_t writes = 0;
};

// A workload writes no column but this one, in the table's first family, so it replaces and hides nothing else.
inline constexpr std::string_view workloadQualifier = "rowscope-workload";
inline constexpr std::size_t workloadValueBytes = 64;
// A connection keeps the writes to a row a millisecond apart.
inline constexpr std::uint64_t maxWritesPerRowAndSecond = 1000;

// Sends rate × duration requests, and takes longer if the connection cannot keep up. A stop ends it early, and is no
// error. Progress counts requests. Sequential first reads the last row of the last region, if it has any, which is one
// read more.
WorkloadTotals runWorkload(Connection& connection, const TableName& table, const Workload& workload,
                           const Progress& progress, const StopToken& stop);

// Deletes the column that workloads write, from every family. It scans the table. Progress and the result count cells.
std::uint64_t removeWorkloadCells(Connection& connection, const TableName& table, const Progress& progress,
                                  const StopToken& stop);

} // namespace rowscope
