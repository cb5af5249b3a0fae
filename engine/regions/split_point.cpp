#include "engine/regions/split_point.h"

#include <algorithm>

namespace rowscope {
namespace {

struct BlockEnd {
    Bytes row;
    std::uint64_t bytes = 0;
    bool dividesFile = false; // which has earlier rows, and later ones in a later block
};

std::vector<BlockEnd> blockEnds(const StoreFiles& files, const KeyRange& rows) {
    std::vector<BlockEnd> ends;
    for (const auto& file : files) {
        const std::shared_ptr<const IndexedFile> opened = file->open();
        const Bytes& first = std::max(file->info().firstRow, rows.start);
        for (const IndexedFile::Block& block : opened->blocks()) {
            const BytesView row = block.lastKey.row;
            if (rows.contains(row))
                ends.push_back({Bytes(row), block.extent.size, row > first && row < file->info().lastRow});
        }
    }
    std::ranges::sort(ends, {}, &BlockEnd::row);
    return ends;
}

} // namespace

std::optional<Bytes> middleRow(const StoreFiles& files, const KeyRange& rows) {
    const std::vector<BlockEnd> ends = blockEnds(files, rows);
    std::uint64_t total = 0;
    for (const BlockEnd& end : ends) total += end.bytes;

    const BlockEnd* best = nullptr;
    std::uint64_t bestLargerHalf = total;
    for (std::uint64_t before = 0; const BlockEnd& end : ends) {
        before += end.bytes;
        const std::uint64_t largerHalf = std::max(before, total - before);
        if (!end.dividesFile || largerHalf >= bestLargerHalf) continue;
        best = &end;
        bestLargerHalf = largerHalf;
    }
    return best ? std::optional(best->row) : std::nullopt;
}

} // namespace rowscope
