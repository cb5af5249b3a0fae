#include "engine/design/key_matcher.h"

#include "engine/design/bound_query.h"
#include "engine/design/key_cuts.h"

namespace rowscope {

struct KeyMatcher::Checks {
    KeyRecipe recipe;
    BoundQuery query;
    std::vector<std::optional<std::size_t>> widths;

    bool accepts(std::size_t index, BytesView bytes) const {
        const BoundQuery::Part& part = query.parts()[index];
        if (part.bytes) return bytes == *part.bytes;
        const std::optional<PartValue> value = readPart(recipe.parts[index], bytes);
        if (!value || !part.condition) return value.has_value();
        if (heldKind(coreOf(recipe.parts[index])) == FieldKind::Text) return holdsAsText(*part.condition, value->bytes);
        if (part.condition->kind == FieldCondition::Kind::Range) return part.interval.contains(value->number);
        return holdsAsText(*part.condition, std::to_string(value->number));
    }

    // A rounded time and its offset tell together what neither can alone.
    bool acceptsWhole(std::span<const BytesView> pieces) const {
        const auto numberAt = [&](std::size_t index) {
            return readPart(recipe.parts[index], pieces[index]).value_or(PartValue()).number;
        };
        for (std::size_t index = 0; index < pieces.size(); ++index) {
            const BoundQuery::Part& part = query.parts()[index];
            const std::optional<std::size_t> offset = part.condition ? offsetPartOf(recipe, index) : std::nullopt;
            if (offset && !part.exactInterval.contains(numberAt(index) + numberAt(*offset))) return false;
        }
        return true;
    }
};

KeyMatcher::KeyMatcher(const KeyRecipe& recipe, const FieldQuery& query, const TimeSpelling& times, Spelling spelling) {
    Checks checks{recipe, BoundQuery(recipe, query, times, spelling)};
    for (std::size_t index = 0; index < recipe.parts.size(); ++index) {
        const std::optional<Bytes>& bytes = checks.query.parts()[index].bytes;
        checks.widths.push_back(bytes ? bytes->size() : recipe.parts[index].width());
    }
    m_checks = std::make_shared<Checks>(std::move(checks));
}

bool KeyMatcher::matches(BytesView key) const {
    bool isMatch = false;
    forEachCut(
        key, m_checks->widths, [this](std::size_t part, BytesView bytes) { return m_checks->accepts(part, bytes); },
        [&](std::span<const BytesView> pieces) {
            isMatch = m_checks->acceptsWhole(pieces);
            return !isMatch;
        });
    return isMatch;
}

} // namespace rowscope
