#include "tests/engine/support/plain_table.h"

#include <algorithm>

namespace rowscope {
namespace {

using Entry = PlainTable::Entry;
using Entries = PlainTable::Entries;

bool isPut(const Entry& entry) {
    return entry.cell.type == CellType::Put;
}

bool hidesAllOlder(const Cell& marker) {
    return marker.type == CellType::DeleteColumn || marker.type == CellType::DeleteFamily;
}

bool hides(const Cell& marker, const Cell& put) {
    return marker.row == put.row && (isFamilyMarker(marker.type) || marker.column == put.column) &&
           (hidesAllOlder(marker) ? put.timestamp <= marker.timestamp : put.timestamp == marker.timestamp);
}

template <typename Test>
Entries where(Entries entries, Test test) {
    std::erase_if(entries, [&test](const Entry& entry) { return !test(entry); });
    return entries;
}

bool isHidden(const Entry& put, const Entries& markers) {
    return std::ranges::any_of(markers, [&put](const Entry& marker) { return hides(marker.cell, put.cell); });
}

Entries joined(Entries first, const std::vector<Entries>& rest) {
    for (const Entries& each : rest) first.insert(first.end(), each.begin(), each.end());
    return first;
}

// The cells that no TTL has removed, column by column, newest first, and of those with one key only the latest.
std::vector<Entries> livingColumns(const Entries& entries, Timestamp oldest, Timestamp now) {
    std::map<std::pair<Bytes, Bytes>, std::map<std::pair<Timestamp, CellType>, Entry, std::greater<>>> sorted;
    for (const Entry& entry : entries) {
        const Cell& cell = entry.cell;
        if (cell.timestamp >= oldest && now - cell.timestamp <= entry.ttlMillis)
            sorted[{cell.row, cell.column.qualifier}].try_emplace({cell.timestamp, cell.type}, entry);
    }
    std::vector<Entries> columns;
    for (const auto& [name, versions] : sorted) {
        columns.emplace_back();
        for (const auto& [key, entry] : versions) columns.back().push_back(entry);
    }
    return columns;
}

Timestamp oldestAlive(const FamilySettings& family, Timestamp now) {
    return family.minVersions > 0 ? 0 : family.oldestUnexpired(now);
}

Entries visibleVersions(const Entries& column, const Entries& markers, const FamilySettings& family, const Scan& scan,
                        bool named, Timestamp now) {
    const int limit = scan.raw ? scan.maxVersions : std::min(scan.maxVersions, family.maxVersions);
    Entries visible;
    int count = 0;
    for (const Entry& entry : column) {
        if (!scan.times.contains(entry.cell.timestamp) || (!scan.raw && (!isPut(entry) || isHidden(entry, markers))))
            continue;
        count += isPut(entry);
        const bool expired = !scan.raw && entry.cell.timestamp < family.oldestUnexpired(now);
        if (count > limit || (expired && !named && count > family.minVersions)) break;
        visible.push_back(entry);
        if (expired && count >= family.minVersions) break;
    }
    return visible;
}

Entries rewritten(const Entries& entries, const FamilySettings& family, bool allFiles, Timestamp now) {
    const auto isExpired = [&](const Entry& entry) { return entry.cell.timestamp < family.oldestUnexpired(now); };
    const auto isObeyed = [&](const Entry& entry) {
        return !isPut(entry) && (family.keepDeleted == KeepDeletedCells::False ||
                                 (family.keepDeleted == KeepDeletedCells::Ttl && isExpired(entry)));
    };
    const Entries puts = where(entries, isPut);
    const auto isOfUse = [&](const Entry& marker) {
        const auto isNoNewer = [&marker](const Entry& put) { return put.cell.timestamp <= marker.cell.timestamp; };
        return !isObeyed(marker) && std::ranges::any_of(puts, isNoNewer);
    };
    const std::vector<Entries> columns = livingColumns(entries, oldestAlive(family, now), now);
    const Entries obeyed = where(joined({}, columns), isObeyed);
    const Entries sweeping = where(obeyed, [](const Entry& marker) { return hidesAllOlder(marker.cell); });

    Entries kept;
    for (const Entries& column : columns) {
        int count = 0;
        bool cut = false; // nothing older than a surplus or swept put stays, family markers aside
        for (const Entry& entry : column) {
            const bool stays = isPut(entry) ? !isHidden(entry, obeyed) : !allFiles || isOfUse(entry);
            const bool ofFamily = isFamilyMarker(entry.cell.type);
            count += stays && isPut(entry);
            const bool surplus = count > family.maxVersions || (isExpired(entry) && count > family.minVersions);
            cut |= isPut(entry) ? isHidden(entry, sweeping) || (stays && surplus)
                                : stays && surplus && allFiles && !ofFamily;
            if (stays && (!cut || ofFamily)) kept.push_back(entry);
        }
    }
    return kept;
}

void applyOrderAndLimits(std::vector<Cell>& cells, const Scan& scan) {
    std::ranges::sort(cells, [&scan](const Cell& a, const Cell& b) {
        if (a.row != b.row) return (a.row < b.row) != scan.reversed;
        return std::tie(a.column, b.timestamp, b.type) < std::tie(b.column, a.timestamp, a.type);
    });
    std::set<Bytes> rows;
    if (scan.resumeAfter && scan.resumeAfter->inRow) rows.insert(scan.resumeAfter->row);
    std::erase_if(cells, [&](const Cell& cell) {
        const CellView view{cell.row, cell.column.family, cell.column.qualifier, cell.timestamp, cell.type};
        if (!scan.rows.contains(cell.row) || (scan.resumeAfter && !scan.resumeAfter->precedes(view, scan.reversed)))
            return true;
        rows.insert(cell.row);
        return scan.rowLimit && rows.size() > *scan.rowLimit;
    });
}

} // namespace

void PlainTable::add(const Entry& entry) {
    const std::size_t region = std::ranges::upper_bound(m_splitKeys, entry.cell.row) - m_splitKeys.begin();
    Entries& memstore = m_shelves[{entry.cell.column.family, region}].memstore;
    memstore.insert(memstore.begin(), entry);
}

void PlainTable::flush(Timestamp now) {
    for (auto& [place, shelf] : m_shelves) {
        const Entries file = rewritten(shelf.memstore, m_families.at(place.first), false, now);
        if (!file.empty()) shelf.files.insert(shelf.files.begin(), file);
        shelf.memstore.clear();
    }
}

void PlainTable::compact(CompactionKind kind, Timestamp now) {
    for (auto& [place, shelf] : m_shelves) {
        const FamilySettings& family = m_families.at(place.first);
        const auto isAlive = [&](const Entry& entry) { return entry.cell.timestamp >= oldestAlive(family, now); };
        std::erase_if(shelf.files, [&isAlive](const Entries& file) { return std::ranges::none_of(file, isAlive); });
        if (kind == CompactionKind::Minor && shelf.files.size() < 3) continue;
        shelf.files = {rewritten(joined({}, shelf.files), family, true, now)};
    }
}

std::vector<Cell> PlainTable::scan(const Scan& scan, Timestamp now) const {
    std::vector<Cell> cells;
    for (const auto& [place, shelf] : m_shelves) {
        if (!scan.columns.empty() && !scan.columns.contains(place.first)) continue;
        const std::set<Bytes> named = scan.columns.empty() ? std::set<Bytes>() : scan.columns.at(place.first);
        const FamilySettings& family = m_families.at(place.first);
        const auto columns =
            livingColumns(joined(shelf.memstore, shelf.files), scan.raw ? 0 : oldestAlive(family, now), now);
        const Entries markers = where(joined({}, columns), [&](const Entry& entry) {
            return !isPut(entry) &&
                   (family.keepDeleted == KeepDeletedCells::False || entry.cell.timestamp < scan.times.to);
        });
        for (const Entries& column : columns) {
            if (!named.empty() && !named.contains(column.front().cell.column.qualifier)) continue;
            for (const Entry& entry : visibleVersions(column, markers, family, scan, !named.empty(), now))
                cells.push_back(entry.cell);
        }
    }
    applyOrderAndLimits(cells, scan);
    return cells;
}

} // namespace rowscope
