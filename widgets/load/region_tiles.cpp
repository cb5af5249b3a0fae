#include "widgets/load/region_tiles.h"

#include <algorithm>

namespace rowscope {

std::vector<TileBlock> layOutTiles(std::span<const RegionTile> tiles, std::size_t first, std::size_t end,
                                   double width) {
    constexpr double clickable = 8;
    if (first >= end) return {};
    double total = 0;
    for (std::size_t index = first; index < end; ++index) total += tiles[index].weight;
    const double even = width / static_cast<double>(end - first);
    // While each tile can have a block of its own, it does.
    const double least = even < thinnestBlock ? even / 2 : std::clamp(even / 2, thinnestBlock, clickable);
    const double base = total > 0 ? least : even;
    const double perWeight = total > 0 ? width * (1 - (base / even)) / total : 0;

    std::vector<TileBlock> blocks;
    double left = 0;
    for (std::size_t index = first; index < end; ++index) {
        constexpr double rounding = 1e-6;
        if (blocks.empty() || left - blocks.back().left > thinnestBlock - rounding)
            blocks.push_back({index, index, index, index, left, left});
        TileBlock& block = blocks.back();
        left += base + (tiles[index].weight * perWeight);
        block.last = index;
        block.right = left;
        if (tiles[index].amount > tiles[block.hottest].amount || tiles[block.hottest].isHole) block.hottest = index;
        if (!tiles[block.marked].isFaulty()) block.marked = tiles[index].isFaulty() ? index : block.hottest;
    }
    // The last block may be left with less than its share.
    if (blocks.size() > 1 && width - blocks.back().left < thinnestBlock)
        blocks.back().left = blocks[blocks.size() - 2].right = width - thinnestBlock;
    return blocks;
}

} // namespace rowscope
