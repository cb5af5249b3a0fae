#include "engine/model/filter_tree.h"

#include <algorithm>

namespace rowscope {

FilterNode FilterNode::columnTest(const Column& column, Comparison comparison, bool passIfMissing) {
    return {.kind = FilterKind::SingleColumnValue,
            .texts = {column.family, column.qualifier},
            .flags = {!passIfMissing, true},
            .comparison = std::move(comparison)};
}

FilterNode FilterNode::everyRow() {
    return {.kind = FilterKind::Row, .comparison = {{CompareOp::GreaterOrEqual, Comparator::Binary, Bytes()}}};
}

FilterNode FilterNode::join(FilterKind kind, std::vector<FilterNode> nodes) {
    if (nodes.size() == 1) return std::move(nodes.front());
    return {kind, std::move(nodes)};
}

// NOLINTBEGIN(misc-no-recursion): see maxFilterDepth
bool FilterNode::contains(std::initializer_list<FilterKind> kinds) const {
    bool found = std::ranges::find(kinds, kind) != kinds.end();
    for (const FilterNode& child : children) found = found || child.contains(kinds);
    return found;
}

bool FilterNode::canPassOlderVersions() const {
    using enum FilterKind;
    return contains({ColumnValue, DependentColumn, Timestamps, Value});
}

bool FilterNode::picksWholeRows() const {
    using enum FilterKind;
    bool whole = kind == And || kind == Or || kind == Prefix || kind == Row || kind == SingleColumnValue;
    for (const FilterNode& child : children) whole = whole && child.picksWholeRows();
    return whole;
}

std::set<Column> FilterNode::namedColumns() const {
    using enum FilterKind;
    if (kind == ColumnValue || kind == DependentColumn || kind == SingleColumnValue || kind == SingleColumnValueExclude)
        return {column()};
    std::set<Column> columns;
    for (const FilterNode& child : children) columns.merge(child.namedColumns());
    return columns;
}

FilterNode FilterNode::withStoredValues() const {
    if (kind == FilterKind::KeyOnly) return everyRow();
    FilterNode node = *this;
    for (FilterNode& child : node.children) child = child.withStoredValues();
    return node;
}

FilterNode FilterNode::withoutPrefixFilters() const {
    if (kind == FilterKind::Prefix)
        return {.kind = FilterKind::Row, .comparison = {{CompareOp::Equal, Comparator::BinaryPrefix, texts.front()}}};
    FilterNode node = *this;
    if (kind == FilterKind::Skip) return node;
    for (FilterNode& child : node.children) child = child.withoutPrefixFilters();
    return node;
}

std::set<Bytes> FilterNode::rowPrefixes() const {
    using enum FilterKind;
    if (kind == Prefix) return {texts.front()};
    // These two can end a scan at a row that another filter rejects.
    if ((kind != And && kind != Or) || contains({While, ColumnCountGet})) return {Bytes()};
    std::set<Bytes> prefixes;
    for (const FilterNode& child : children) {
        std::set<Bytes> branch = child.rowPrefixes();
        // Any branch of an AND will do, and a longer prefix is likely to leave out more.
        if (kind == Or)
            prefixes.merge(branch);
        else if (prefixes.empty() || branch.begin()->size() > prefixes.begin()->size())
            prefixes = std::move(branch);
    }
    for (auto prefix = std::next(prefixes.begin()); prefix != prefixes.end();)
        prefix = prefix->starts_with(*std::prev(prefix)) ? prefixes.erase(prefix) : std::next(prefix);
    return prefixes;
}
// NOLINTEND(misc-no-recursion)

} // namespace rowscope
