#pragma once

#include "engine/design/sample_keys.h"

namespace rowscope {

inline constexpr std::size_t maxSimulatedServers = 1000;

// A sample written in arrival order to a table whose regions are dealt to the servers in turn.
struct Simulation {
    enum class Verdict { Spread, Uneven, Hot };

    struct Region {
        std::size_t server = 0;
        std::uint64_t rows = 0;
        std::uint64_t writes = 0; // records, whether or not they are overwritten
        std::vector<std::uint32_t> writesInSlice;
    };

    std::vector<Region> regions;
    std::vector<std::uint64_t> serverWrites;
    std::vector<std::size_t> sliceStarts; // the first record of each; the slices hold equally many
    // From 1 to the number of servers: one over the chance that two writes close in time go to the same server.
    double busyServers = 0;
    bool hasEvenTotals = false; // no server takes a fifth more than its share, and no region half more
    Verdict verdict = Verdict::Spread;

    // "3.9 of 4 servers busy at once", "Hot: 1.0 of 4 servers busy at once, although the totals are even"
    std::string summary() const;
};

Simulation simulate(const Sample& sample, const SampleKeys& keys, const std::vector<Bytes>& splitKeys,
                    std::size_t servers);

} // namespace rowscope
