#include "app/cli/query_text.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"

namespace rowscope {
namespace {

using Test = FieldCondition::Kind;

Bytes word(std::string_view text) {
    return unescapeBytes(trimmed(text));
}

FieldCondition conditionOf(std::string field, std::string_view value) {
    if (const std::size_t dots = value.find(".."); dots != std::string_view::npos)
        return {std::move(field), Test::Range, word(value.substr(0, dots)), word(value.substr(dots + 2))};
    if (value.ends_with('*')) return {std::move(field), Test::StartsWith, word(value.substr(0, value.size() - 1))};
    if (value.starts_with('*')) return {std::move(field), Test::EndsWith, word(value.substr(1))};
    return {std::move(field), Test::Equals, word(value)};
}

FieldQuery::Newest newestOf(std::string_view term) {
    const std::string upper = upperCase(term);
    const std::size_t by = upper.find(" BY ");
    if (upper.starts_with("NEWEST ") && by != std::string::npos) {
        const std::uint64_t count = parseNumber<std::uint64_t>(trimmed(term.substr(6, by - 6))).value_or(0);
        if (count > 0) return {word(term.substr(by + 4)), count};
    }
    refuse("{} is no part of a query. Write it like host=web1, ts=2026-03-14..2026-03-15, newest 10 by ts.",
           quote(term));
}

} // namespace

FieldQuery parseQuery(std::string_view text) {
    FieldQuery query;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        const std::string_view term = trimmed(text.substr(start, end - start));
        if (const std::size_t equals = term.find('='); equals != std::string_view::npos) {
            query.conditions.push_back(conditionOf(word(term.substr(0, equals)), trimmed(term.substr(equals + 1))));
        } else {
            query.newest = newestOf(term);
        }
        start = end + 1;
    }
    return query;
}

} // namespace rowscope
