#pragma once

#include <span>
#include <vector>

namespace rowscope {

// A region on the map, or a hole where one should be.
struct RegionTile {
    double weight = 0; // what its width stands for
    double amount = 0; // and its colour
    int server = -1; // for seriesColor; negative if it has none
    int replicas = 0;
    bool isHole = false;
    bool isOverlapped = false;
    bool isInTransition = false;

    bool isFaulty() const { return isHole || isOverlapped || isInTransition; }
};

// What is drawn: one tile, or neighbours that would each be too thin to see.
struct TileBlock {
    std::size_t first = 0;
    std::size_t last = 0; // included
    std::size_t hottest = 0; // which stands for them all
    std::size_t marked = 0; // a faulty one if there is any, or else the hottest
    double left = 0;
    double right = 0;
};

inline constexpr double thinnestBlock = 3;

// Blocks that fill `width` with the tiles from `first` up to `end`. Every tile has some width, whatever its weight.
std::vector<TileBlock> layOutTiles(std::span<const RegionTile> tiles, std::size_t first, std::size_t end, double width);

} // namespace rowscope
