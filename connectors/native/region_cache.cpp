#include "connectors/native/region_cache.h"

namespace rowscope::native {

Location RegionCache::find(const TableName& table, BytesView key, Side side) {
    const std::scoped_lock lock(m_mutex);
    const Regions& regions = m_tables[table];
    auto after = regions.end();
    if (side == Side::Holding)
        after = regions.upper_bound(key);
    else if (!key.empty())
        after = regions.lower_bound(key);
    if (after == regions.begin()) return nullptr;
    const Location& region = std::prev(after)->second;
    return region->answers(key, side) ? region : nullptr;
}

void RegionCache::add(const TableName& table, const Location& region) {
    const KeyRange& rows = region->rows;
    const std::scoped_lock lock(m_mutex);
    Regions& regions = m_tables[table];
    auto first = regions.lower_bound(rows.start);
    if (first != regions.begin() && std::prev(first)->second->rows.contains(rows.start)) --first;
    regions.erase(first, rows.end.empty() ? regions.end() : regions.lower_bound(rows.end));
    regions.emplace(rows.start, region);
}

void RegionCache::forget(const TableName& table, const RegionLocation& region) {
    const std::scoped_lock lock(m_mutex);
    m_tables[table].erase(region.rows.start);
}

void RegionCache::forget(const TableName& table) {
    const std::scoped_lock lock(m_mutex);
    m_tables.erase(table);
}

} // namespace rowscope::native
