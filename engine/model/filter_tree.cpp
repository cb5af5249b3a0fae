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

FilterNode FilterNode::forReversedScan() const {
    if (kind == FilterKind::Prefix)
        return {.kind = FilterKind::Row, .comparison = {{CompareOp::Equal, Comparator::BinaryPrefix, texts.front()}}};
    if (kind != FilterKind::And && kind != FilterKind::Or) return *this;
    FilterNode list{kind};
    for (const FilterNode& child : children) list.children.push_back(child.forReversedScan());
    return list;
}
// NOLINTEND(misc-no-recursion)

} // namespace rowscope
