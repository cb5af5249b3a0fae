#include "engine/storage/store_file.h"

#include "engine/storage/bloom_filter.h"

#include <algorithm>

namespace rowscope {

bool StoreFile::mayHold(BytesView row, const std::set<Bytes>& qualifiers) const {
    const std::shared_ptr<const IndexedFile> file = open();
    if (file->bloomType() == BloomType::None) return true;

    // A row or a column is entered in the filter of the block where it starts.
    const auto mayStartAt = [&](const CellKey& start, std::uint64_t hash) {
        const std::size_t block = file->blockFor(start);
        return block < file->blocks().size() &&
               bloomFilterMayHold(*read(*file, file->bloomFilterOf(block), Caching::Use), hash);
    };
    if (!mayStartAt({row}, bloomHash(row))) return false;
    if (file->bloomType() != BloomType::RowColumn || qualifiers.empty()) return true;

    const auto mayHoldColumn = [&](BytesView qualifier) {
        return mayStartAt({row, qualifier}, bloomHash(row, qualifier));
    };
    // Family markers lie under the empty qualifier, and bear on every column.
    return mayHoldColumn({}) || std::ranges::any_of(qualifiers, mayHoldColumn);
}

} // namespace rowscope
