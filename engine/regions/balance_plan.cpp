#include "engine/regions/balance_plan.h"

#include <algorithm>
#include <ranges>

namespace rowscope {
namespace {

using Counts = std::vector<std::size_t>; // of regions, on each server

struct Shift {
    std::size_t from = 0;
    std::size_t to = 0;
};

// From the server with the most to that with the fewest. Of two with as many, the totals decide.
Shift steepest(const Counts& counts, const Counts& totals) {
    const auto [fewest, most] =
        std::ranges::minmax(std::views::iota(std::size_t{0}, counts.size()), {},
                            [&](std::size_t server) { return std::pair(counts[server], totals[server]); });
    return {most, fewest};
}

bool helps(Shift shift, const Counts& counts) {
    return counts[shift.from] > counts[shift.to] + 1;
}

void evenOut(std::vector<Counts>& tables, Counts totals) {
    const auto apply = [&totals](Shift shift, Counts& table) {
        for (Counts* counts : {&table, &totals}) {
            --(*counts)[shift.from];
            ++(*counts)[shift.to];
        }
    };
    for (Counts& table : tables) {
        for (Shift shift; helps(shift = steepest(table, totals), table);) apply(shift, table);
    }
    // Some table has more on the fuller server, by exactly one, so it is as even after the shift as before.
    for (Shift shift; helps(shift = steepest(totals, totals), totals);)
        apply(shift, *std::ranges::find_if(
                         tables, [shift](const Counts& table) { return table[shift.from] > table[shift.to]; }));
}

// Only regions that their server has no room for move, and they are dealt out in turn so that neighbours part.
void place(std::vector<std::size_t>& servers, Counts room) {
    std::vector<std::size_t*> leaving;
    for (std::size_t& server : servers) {
        if (room[server] > 0)
            --room[server];
        else
            leaving.push_back(&server);
    }
    for (std::size_t next = 0; std::size_t* server : leaving) {
        while (room[next % room.size()] == 0) ++next;
        *server = next++ % room.size();
        --room[*server];
    }
}

} // namespace

Placement balanced(Placement placement, std::size_t serverCount) {
    std::vector<Counts> tables;
    Counts totals(serverCount);
    for (const std::vector<std::size_t>& servers : placement) {
        Counts& counts = tables.emplace_back(serverCount);
        for (const std::size_t server : servers) {
            ++counts[server];
            ++totals[server];
        }
    }
    evenOut(tables, std::move(totals));
    for (std::size_t table = 0; table < placement.size(); ++table) place(placement[table], tables[table]);
    return placement;
}

} // namespace rowscope
