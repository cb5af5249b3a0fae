#include "app/studio/regions/watched_table.h"

namespace rowscope {
namespace {

// Both tables are in key order, so this is one pass over them.
std::vector<std::size_t> successorsOf(const std::vector<std::size_t>& selection, const TableLoad& before,
                                      const TableLoad& after) {
    std::vector<std::size_t> successors;
    std::size_t first = 0;
    for (const std::size_t index : selection) {
        const WatchedRegion& old = before.regions[index];
        const auto endsBefore = [&](const WatchedRegion& region) {
            return !region.endKey.empty() && region.endKey <= old.startKey;
        };
        while (first < after.regions.size() && endsBefore(after.regions[first])) ++first;
        for (std::size_t at = first; at < after.regions.size(); ++at) {
            const WatchedRegion& region = after.regions[at];
            if (!old.endKey.empty() && region.startKey >= old.endKey) break;
            const bool isSuccessor = region.id == old.id ||
                                     (before.overlaps.empty() && region.replica == old.replica && !endsBefore(region));
            if (isSuccessor) successors.push_back(at);
        }
    }
    return successors;
}

void tidy(std::vector<std::size_t>& selection) {
    if (!std::ranges::is_sorted(selection)) std::ranges::sort(selection);
    selection.erase(std::ranges::unique(selection).begin(), selection.end());
}

} // namespace

WatchedTable::WatchedTable(OpenTable& table) : m_table(table), m_monitor(table.studio().watch(table.link())) {
    connect(m_monitor.get(), &LoadMonitor::sampled, this, &WatchedTable::follow);
    connect(&table, &OpenTable::looksChanged, this, &WatchedTable::readLooks);
    connect(&table, &OpenTable::keyRecipeChanged, this, &WatchedTable::readLooks);
    readLooks();
}

void WatchedTable::setShown(bool isShown) {
    m_isShown = isShown;
    follow();
}

void WatchedTable::setMetric(LoadMetric metric) {
    if (std::exchange(m_metric, metric) != metric) emit looksChanged();
}

void WatchedTable::select(std::vector<std::size_t> selection) {
    tidy(selection);
    if (selection == m_selection) return;
    m_toldSelection = m_selection = std::move(selection);
    emit selectionChanged();
}

void WatchedTable::select(std::vector<std::size_t> selection, const TableLoad& within) {
    if (!m_load) return;
    tidy(selection);
    select(&within == m_load.get() ? std::move(selection) : successorsOf(selection, within, *m_load));
}

void WatchedTable::select(const KeyRange& rows) {
    if (!m_load) {
        m_wantedRows = rows;
        return;
    }
    std::vector<std::size_t> selection;
    for (std::size_t index = 0; index < m_load->regions.size(); ++index) {
        const WatchedRegion& region = m_load->regions[index];
        if (!rows.end.empty() && region.startKey >= rows.end) break;
        if (region.replica == 0 && (region.endKey.empty() || region.endKey > rows.start)) selection.push_back(index);
    }
    select(std::move(selection));
}

std::vector<RegionInfo> WatchedTable::selectedRegions() const {
    std::vector<RegionInfo> regions;
    regions.reserve(m_selection.size());
    for (const std::size_t index : m_selection)
        regions.push_back(static_cast<const RegionInfo&>(m_load->regions[index]));
    return regions;
}

void WatchedTable::follow() {
    if (m_snapshot != m_monitor->snapshot()) {
        m_snapshot = m_monitor->snapshot();
        const TableLoad* found = m_snapshot->find(m_table.name());
        const std::shared_ptr<const TableLoad> before =
            std::exchange(m_load, found ? std::shared_ptr<const TableLoad>(m_snapshot, found) : nullptr);
        m_selection = before && m_load ? successorsOf(m_selection, *before, *m_load) : std::vector<std::size_t>();
        tidy(m_selection);
        m_hasNews = true;
    }
    if (!m_isShown || !std::exchange(m_hasNews, false)) return;
    emit loadChanged();
    if (std::exchange(m_toldSelection, m_selection) != m_selection) emit selectionChanged();
    if (const std::optional<KeyRange> rows = std::exchange(m_wantedRows, std::nullopt)) select(*rows);
}

void WatchedTable::readLooks() {
    m_keys = KeyText(m_table.keyRecipe(), m_table.studio().timeStyle());
    emit looksChanged();
}

} // namespace rowscope
