#include "app/studio/regions/tiled_table.h"

namespace rowscope {
namespace {

void addReplica(RegionTile& tile, const WatchedRegion& replica, LoadMetric metric) {
    ++tile.replicas;
    tile.isInTransition |= !replica.transition.empty();
    if (metric == LoadMetric::Reads) tile.amount += replica.latest.readRate;
}

} // namespace

TiledTable tilesOf(const LoadSnapshot& snapshot, std::shared_ptr<const TableLoad> load, LoadMetric metric,
                   std::optional<LoadMetric> width) {
    TiledTable tiled{std::move(load), metric};
    const TableLoad& table = *tiled.load;
    tiled.tiles.reserve(table.regions.size() + table.holes.size());
    std::size_t hole = 0;
    const auto addHole = [&] {
        tiled.tiles.push_back({.isHole = true});
        tiled.sources.push_back({hole++, true});
    };
    auto overlap = table.overlaps.begin();
    const auto isOverlapped = [&](const WatchedRegion& region) {
        while (overlap != table.overlaps.end() && !overlap->end.empty() && overlap->end <= region.startKey) ++overlap;
        return overlap != table.overlaps.end() && (region.endKey.empty() || overlap->start < region.endKey);
    };
    for (std::size_t index = 0; index < table.regions.size(); ++index) {
        const WatchedRegion& region = table.regions[index];
        tiled.transitions += region.transition.empty() ? 0 : 1;
        if (region.replica != 0) {
            if (!tiled.tiles.empty()) addReplica(tiled.tiles.back(), region, metric);
            continue;
        }
        while (hole < table.holes.size() && table.holes[hole].start < region.startKey) addHole();
        const std::optional<std::size_t> server = snapshot.serverIndex(region.server);
        tiled.tiles.push_back({.weight = width ? amountOf(region, *width) : 0,
                               .amount = amountOf(region, metric),
                               .server = server ? static_cast<int>(*server) : -1,
                               .isOverlapped = isOverlapped(region),
                               .isInTransition = !region.transition.empty()});
        tiled.sources.push_back({index});
    }
    while (hole < table.holes.size()) addHole();
    return tiled;
}

} // namespace rowscope
