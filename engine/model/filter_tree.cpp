#include "engine/model/filter_tree.h"

#include <algorithm>

namespace rowscope {

FilterNode FilterNode::columnTest(const Column& column, Comparison comparison, bool passIfMissing) {
    return {.kind = FilterKind::SingleColumnValue,
            .texts = {column.family, column.qualifier},
            .flags = {!passIfMissing, true},
            .comparison = std::move(comparison)};
}

FilterNode FilterNode::join(FilterKind kind, std::vector<FilterNode> nodes) {
    if (nodes.size() == 1) return std::move(nodes.front());
    return {kind, std::move(nodes)};
}

// NOLINTNEXTLINE(misc-no-recursion): see maxFilterDepth
bool FilterNode::contains(std::initializer_list<FilterKind> kinds) const {
    bool found = std::ranges::find(kinds, kind) != kinds.end();
    for (const FilterNode& child : children) found = found || child.contains(kinds);
    return found;
}

// NOLINTNEXTLINE(misc-no-recursion): see maxFilterDepth
FilterNode FilterNode::forReversedScan() const {
    if (kind == FilterKind::Prefix)
        return {.kind = FilterKind::Row, .comparison = {{CompareOp::Equal, Comparator::BinaryPrefix, texts.front()}}};
    if (kind != FilterKind::And && kind != FilterKind::Or) return *this;
    FilterNode list{kind};
    for (const FilterNode& child : children) list.children.push_back(child.forReversedScan());
    return list;
}

} // namespace rowscope
