#include "engine/model/scan_request.h"

#include "engine/model/filter_tree.h"
#include "engine/model/mutation.h"

#include <algorithm>

namespace rowscope {
namespace {

KeyRange spanning(const KeyRange& a, const KeyRange& b) {
    return {std::min(a.start, b.start), a.end.empty() || b.end.empty() ? Bytes() : std::max(a.end, b.end)};
}

// NOLINTNEXTLINE(misc-no-recursion): see maxFilterDepth
KeyRange rowsUnderPrefixes(const FilterNode& node) {
    if (node.kind == FilterKind::Prefix) return KeyRange::ofPrefix(node.texts.front());
    KeyRange rows;
    if (node.kind != FilterKind::And && node.kind != FilterKind::Or) return rows;
    for (const FilterNode& child : node.children) {
        const KeyRange branch = rowsUnderPrefixes(child);
        const bool widens = node.kind == FilterKind::Or && &child != &node.children.front();
        rows = widens ? spanning(rows, branch) : rows.within(branch);
    }
    return rows;
}

// HBase 2.4 reads every row before a PrefixFilter's first, and any version opens every region before it.
KeyRange rowsWorthReading(const Filter& filter) {
    // These two can end a scan at a row that another filter rejects.
    if (!filter || filter.root().contains({FilterKind::While, FilterKind::ColumnCountGet})) return {};
    return rowsUnderPrefixes(filter.root());
}

} // namespace

std::vector<Scan> ScanRequest::scans() const {
    std::vector<KeyRange> ranges;
    if (mode == Mode::Prefix) {
        ranges.push_back(KeyRange::ofPrefix(key));
    } else if (mode == Mode::Range) {
        ranges.push_back(KeyRange::between(key, stopKey, reversed));
    } else {
        for (const Bytes& row : mode == Mode::Row ? std::set{key} : std::set(keys.begin(), keys.end())) {
            validateRowKey(row);
            ranges.push_back(KeyRange::ofRow(row));
        }
        if (reversed) std::ranges::reverse(ranges);
    }

    Filter parsed = Filter::parse(filter);
    // What these scans return is edited, copied and exported, so it must be what is stored.
    if (parsed) parsed = Filter(parsed.root().withStoredValues());
    const KeyRange bounds = KeyRange::between(goToKey, {}, reversed).within(rowsWorthReading(parsed));
    std::vector<Scan> scans;
    for (const KeyRange& range : ranges) {
        scans.push_back({range.within(bounds), columns, times, maxVersions, reversed, false, parsed});
        validate(scans.back());
    }
    return scans;
}

} // namespace rowscope
