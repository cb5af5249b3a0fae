#pragma once

#include "engine/model/cell_cursor.h"
#include "engine/model/family_settings.h"
#include "engine/model/region_info.h"
#include "engine/model/scan.h"

namespace rowscope {

// What a table should answer, worked out the slow and obvious way: lists of cells, filtered one rule after another.
class PlainTable {
public:
    struct Entry {
        Cell cell;
        std::int64_t ttlMillis = noTtl;
    };
    using Entries = std::vector<Entry>; // the latest write first

    PlainTable(std::map<Bytes, FamilySettings> families, std::vector<Bytes> splitKeys)
        : m_families(std::move(families)), m_splitKeys(std::move(splitKeys)) {}

    void add(const Entry& entry);
    void flush(Timestamp now);
    // As the store does while a family has at most ten small files in a region.
    void compact(CompactionKind kind, Timestamp now);
    std::vector<Cell> scan(const Scan& scan, Timestamp now) const;

private:
    struct Shelf {
        Entries memstore;
        std::vector<Entries> files; // the latest first
    };

    std::map<Bytes, FamilySettings> m_families;
    std::vector<Bytes> m_splitKeys;
    std::map<std::pair<Bytes, std::size_t>, Shelf> m_shelves; // by family and region
};

} // namespace rowscope
