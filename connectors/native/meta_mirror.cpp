#include "connectors/native/meta_mirror.h"

#include <algorithm>

namespace rowscope::native {
namespace {

// Each read is a few requests, so past these numbers one long read is cheaper.
constexpr std::size_t mostTables = 64;
constexpr std::size_t mostSpans = 64;
constexpr std::ptrdiff_t widestGap = 200; // regions that are read in passing, rather than start another span

using Regions = std::vector<ListedRegion>;
using Span = std::pair<BytesView, BytesView>; // the first and the last key

BytesView startOf(const ListedRegion& region) {
    return region.rows.start;
}

std::ptrdiff_t countStartingBy(const Regions& regions, BytesView key) {
    return std::ranges::upper_bound(regions, key, {}, startOf) - regions.begin();
}

std::vector<Span> spansOf(const std::set<Bytes>& keys, const Regions& regions) {
    std::vector<Span> spans;
    for (const Bytes& key : keys) {
        if (spans.empty() || countStartingBy(regions, key) - countStartingBy(regions, spans.back().second) > widestGap)
            spans.emplace_back(key, key);
        spans.back().second = key;
    }
    if (spans.size() > mostSpans) return {{spans.front().first, spans.back().second}};
    return spans;
}

// Whether no region reaches over an edge of `starts`, as one does that has been merged with a region outside.
bool fillsExactly(const Regions& regions, const KeyRange& starts) {
    if (regions.empty()) return starts.start.empty() && starts.end.empty();
    return (starts.start.empty() || regions.front().rows.start == starts.start) &&
           (starts.end.empty() || regions.back().rows.end == starts.end);
}

} // namespace

void MetaMirror::readAll(const StopToken& stop) {
    m_tables = m_read({}, {}, stop);
}

void MetaMirror::readAround(const Doubts& doubts, const StopToken& stop) {
    if (doubts.size() > mostTables) {
        readAll(stop);
        return;
    }
    for (const auto& [table, keys] : doubts) {
        const auto known = m_tables.find(table);
        if (known == m_tables.end() || keys.empty()) {
            readTable(table, stop);
            continue;
        }
        for (const auto& [first, last] : spansOf(keys, known->second)) {
            if (!readSpan(table, first, last, stop)) break;
        }
    }
}

void MetaMirror::readTable(const std::string& table, const StopToken& stop) {
    MetaListing fresh = m_read(table, {}, stop);
    m_tables.erase(table);
    m_tables.merge(fresh);
}

// Old and new regions are joined only where they fit, or half of a merge would show as a hole or an overlap. Real
// damage at an edge is soon passed by the widening.
bool MetaMirror::readSpan(const std::string& table, BytesView first, BytesView last, const StopToken& stop) {
    Regions& regions = m_tables.at(table);
    for (std::ptrdiff_t margin = 2;; margin *= 8) {
        const std::ptrdiff_t low = countStartingBy(regions, first) - 1 - margin;
        const std::ptrdiff_t high = countStartingBy(regions, last) + margin;
        const KeyRange starts{low > 0 ? regions[low].rows.start : Bytes(),
                              high < std::ssize(regions) ? regions[high].rows.start : Bytes()};
        MetaListing listing = m_read(table, starts, stop);
        if (listing.empty()) {
            m_tables.erase(table);
            return false;
        }
        Regions& fresh = listing.begin()->second;
        if (!fillsExactly(fresh, starts)) continue;
        const auto from = std::ranges::lower_bound(regions, BytesView(starts.start), {}, startOf);
        const auto to =
            starts.end.empty() ? regions.end() : std::ranges::lower_bound(regions, BytesView(starts.end), {}, startOf);
        regions.insert(regions.erase(from, to), std::move_iterator(fresh.begin()), std::move_iterator(fresh.end()));
        return true;
    }
}

} // namespace rowscope::native
