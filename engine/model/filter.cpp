#include "engine/model/filter.h"

#include "engine/model/error.h"
#include "engine/model/filter_language.h"
#include "engine/model/filter_parser.h"

#include <algorithm>

namespace rowscope {
namespace {

// Once an AND has ended, the rest of it is no longer shown row keys, and an OR above it still asks what they made of
// the row. So the first row past the stop is judged unlike those after it.
// NOLINTNEXTLINE(misc-no-recursion): see maxFilterDepth
bool stopsInsideBranch(const FilterNode& node, bool belowOr) {
    if (belowOr && node.kind == FilterKind::And) return node.contains({FilterKind::InclusiveStop});
    bool found = false;
    for (const FilterNode& child : node.children)
        found = found || stopsInsideBranch(child, belowOr || node.kind == FilterKind::Or);
    return found;
}

} // namespace

Filter::Filter(FilterNode root) : m_root(std::make_shared<const FilterNode>(std::move(root))) {}

Filter Filter::parse(std::string_view text) {
    if (filterTokens(text).size() == 1) return {};
    auto parsed = parseFilter(text);
    if (const auto* mistake = std::get_if<FilterMistake>(&parsed)) {
        const auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
        refuse("The filter has a mistake at character {}. {}",
               std::ranges::count_if(text.substr(0, mistake->offset), startsCharacter) + 1, mistake->message);
    }
    return Filter(std::get<FilterNode>(std::move(parsed)));
}

std::string Filter::text() const {
    return m_root ? filterText(*m_root) : std::string();
}

bool Filter::remembersRows() const {
    using enum FilterKind;
    return m_root && (m_root->contains({Page, While, ColumnCountGet}) || stopsInsideBranch(*m_root, false));
}

bool Filter::operator==(const Filter& other) const {
    return m_root == other.m_root || (m_root && other.m_root && *m_root == *other.m_root);
}

} // namespace rowscope
