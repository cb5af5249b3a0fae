#pragma once

#include "app/monitor/load_snapshot.h"
#include "widgets/load/region_tiles.h"

#include <memory>

namespace rowscope {

// A table's primaries and holes, as the region map takes them.
struct TiledTable {
    // What a tile stands for.
    struct Source {
        std::size_t index = 0; // into the table's holes, or else its regions
        bool isHole = false;
    };

    std::shared_ptr<const TableLoad> load;
    LoadMetric metric = LoadMetric::Writes;
    std::vector<RegionTile> tiles;
    std::vector<Source> sources;
    std::size_t transitions = 0;
};

// Without `width`, all tiles are alike in it.
TiledTable tilesOf(const LoadSnapshot& snapshot, std::shared_ptr<const TableLoad> load, LoadMetric metric,
                   std::optional<LoadMetric> width);

} // namespace rowscope
