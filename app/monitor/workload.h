#pragma once

#include "connectors/connection.h"

#include <chrono>

namespace rowscope {

// Made-up traffic for a table.
struct Workload {
    enum class Pattern {
        Sequential, // rising keys, after the table's last
        Uniform, // the same share for each of the regions that the table has at the start
        Zipf, // a few neighbouring rows take most, and no one row takes half
        HotRow,
    };

    Pattern pattern = Pattern::Uniform;
    double readShare = 0; // from 0 to 1
    std::uint64_t rate = 1000; // requests per second
    std::chrono::milliseconds duration = std::chrono::seconds(60);
    std::uint64_t seed = 1;
};

struct WorkloadTotals {
    std::uint64_t reads = 0;
    std::uint64_t writes = 0;
};

// Sends rate × duration requests, and takes longer if the connection cannot keep up. A stop ends it early, and is no
// error. Progress counts requests.
WorkloadTotals runWorkload(Connection& connection, const TableName& table, const Workload& workload,
                           const Progress& progress, const StopToken& stop);

} // namespace rowscope
