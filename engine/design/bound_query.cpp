#include "engine/design/bound_query.h"

#include "engine/design/key_cuts.h"
#include "engine/design/key_encoder.h"
#include "engine/model/byte_text.h"

#include <algorithm>

namespace rowscope {
namespace {

using Kind = KeyPart::Kind;
using Test = FieldCondition::Kind;

// A digest this long is taken to stand for its input.
constexpr std::size_t tellingDigestBytes = 8;

Interval intervalOf(const FieldCondition& condition, FieldKind kind, const TimeReader& times) {
    if (condition.kind != Test::Range) {
        if (kind == FieldKind::Number) return {};
        refuse("{} is a time, so it takes a value or a range.", quote(condition.field));
    }
    const auto read = [&](const std::string& text) {
        if (kind == FieldKind::Time) return times.read(text);
        if (const std::optional<std::int64_t> number = wholeNumberOf(text)) return *number;
        refuse("{} takes a whole number, not {}.", quote(condition.field), quote(text));
    };
    Interval interval;
    if (!condition.value.empty()) interval.first = read(condition.value);
    if (condition.before.empty()) return interval;
    const std::int64_t before = read(condition.before);
    return before <= interval.first ? Interval{0, -1} : Interval{interval.first, before - 1};
}

Interval roundedDown(Interval interval, std::int64_t period) {
    if (interval.first == Interval().first || interval.first > interval.last) return interval;
    return {interval.first - (((interval.first % period) + period) % period), interval.last};
}

void setIntervals(BoundQuery::Part& part, const KeyPart& core, FieldKind kind, const TimeSpelling& times) {
    if (!part.condition) return;
    part.exactInterval = intervalOf(*part.condition, kind, TimeReader(times));
    const bool isRounded = core.kind == Kind::Time && core.number > 0;
    part.interval = isRounded ? roundedDown(part.exactInterval, core.number) : part.exactInterval;
}

} // namespace

BoundQuery::BoundQuery(const KeyRecipe& recipe, const FieldQuery& query, const TimeSpelling& times, Spelling spelling) {
    const std::vector<std::string> names = recipe.fields();
    const KeyEncoder encoder(recipe, names, times);
    std::vector<std::optional<FieldCondition>> conditions(encoder.fieldCount());
    std::vector<BytesView> values(encoder.fieldCount());
    for (const FieldCondition& condition : query.conditions) {
        if (condition.kind != Test::Equals && condition.value.empty() && condition.before.empty()) continue;
        const std::optional<std::size_t> field = findField(condition.field, names);
        if (!field) {
            m_unchecked.push_back(condition.field);
            continue;
        }
        if (conditions[*field]) refuse("The query has two conditions on {}. Keep one.", quote(condition.field));
        conditions[*field].emplace(condition).field = names[*field];
        values[*field] = condition.value;
    }
    if (const auto field = query.newest ? findField(query.newest->field, names) : std::nullopt)
        m_newestField = names[*field];

    const auto isKnown = [&](std::size_t field) {
        return conditions[field] && conditions[field]->kind == Test::Equals;
    };
    for (std::size_t index = 0; index < recipe.parts.size(); ++index) {
        Part& part = m_parts.emplace_back();
        const KeyPart& core = coreOf(recipe.parts[index]);
        if (std::ranges::all_of(encoder.fieldsOf(index), isKnown)) {
            if (spelling == Spelling::AsStored || !dependsOnLostSpelling(recipe, recipe.parts[index]))
                encoder.append(index, values, part.bytes.emplace());
        } else if (const std::optional<FieldKind> kind = heldKind(core)) {
            part.condition = conditions[encoder.fieldsOf(index).front()];
            if (kind != FieldKind::Text) setIntervals(part, core, *kind, times);
        }
    }
    for (const std::optional<FieldCondition>& condition : conditions) {
        if (condition && !isChecked(recipe, *condition)) m_unchecked.push_back(condition->field);
    }
}

bool BoundQuery::isChecked(const KeyRecipe& recipe, const FieldCondition& condition) const {
    for (std::size_t index = 0; index < m_parts.size(); ++index) {
        const Part& part = m_parts[index];
        const KeyPart& core = coreOf(recipe.parts[index]);
        if (std::ranges::count(core.fields(), condition.field) == 0) continue;
        if (heldField(core) == condition.field || offsetPartOf(recipe, index)) return true;
        if (core.kind == Kind::Md5 && part.bytes && core.width() >= tellingDigestBytes) return true;
        const Interval& exact = part.exactInterval;
        if (core.kind == Kind::Time && part.condition && exact.first == part.interval.first &&
            (exact.last == Interval().last || (exact.last + 1) % core.number == 0))
            return true;
    }
    return false;
}

bool holdsAsText(const FieldCondition& condition, BytesView text) {
    switch (condition.kind) {
    case Test::Equals: return text == condition.value;
    case Test::StartsWith: return text.starts_with(condition.value);
    case Test::EndsWith: return text.ends_with(condition.value);
    case Test::Range: break;
    }
    return text >= condition.value && (condition.before.empty() || text < condition.before);
}

} // namespace rowscope
