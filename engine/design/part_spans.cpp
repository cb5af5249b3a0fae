#include "engine/design/part_spans.h"

#include "engine/design/key_encoder.h"

#include <algorithm>

namespace rowscope {
namespace {

using Kind = KeyPart::Kind;
using Test = FieldCondition::Kind;
using Spans = std::vector<PartSpan>;

constexpr std::int64_t greatest = std::numeric_limits<std::int64_t>::max();

// In two's complement the negative numbers sort after the others.
Spans integerSpans(Interval interval, std::size_t width) {
    const std::int64_t top = greatest >> (8 * (8 - width));
    Spans spans;
    for (const Interval half : {Interval{0, top}, Interval{-top - 1, -1}}) {
        const std::int64_t first = std::max(interval.first, half.first);
        const std::int64_t last = std::min(interval.last, half.last);
        if (first <= last) spans.push_back({toBigEndian(first).substr(8 - width), toBigEndian(last).substr(8 - width)});
    }
    return spans;
}

Spans digitSpans(Interval interval, std::size_t width) {
    const std::string first = fmt::format("{:0{}}", std::max<std::int64_t>(interval.first, 0), width);
    const std::string last = fmt::format("{:0{}}", interval.last, width);
    if (interval.last < 0 || first.size() > width) return {};
    return {{first, last.size() > width ? std::string(width, '9') : last}};
}

Spans textSpans(const KeyRecipe& recipe, std::size_t index, const FieldCondition& range) {
    const KeyPart& part = recipe.parts[index];
    if (range.before.empty()) return {{range.value, ""}};
    if (range.before <= range.value) return {};
    PartSpan span{range.value, range.before, false};
    if (index + 1 == recipe.parts.size() && part.kind == Kind::Column) return {span};

    // A value that `before` starts with is less than it, yet what follows the value in the key can pass it.
    Bytes separator;
    if (part.kind == Kind::Column && recipe.parts[index + 1].kind == Kind::Literal)
        separator = recipe.parts[index + 1].value;
    for (std::size_t size = 0; size < range.before.size() && size <= part.width().value_or(size); ++size) {
        Bytes value = range.before.substr(0, size);
        if (value < range.value) continue;
        value.resize(part.width().value_or(size));
        const PartSpan wider{range.value, value + separator};
        const KeyRange current = span.after("");
        const Bytes end = wider.after("").end;
        if (!current.end.empty() && (end.empty() || end > current.end)) span = wider;
    }
    return {span};
}

std::optional<Spans> suffixSpans(const KeyPart& part, const Bytes& suffix) {
    if (part.kind == Kind::Reverse && part.input.front().kind == Kind::Column) {
        const Bytes prefix(suffix.rbegin(), suffix.rend());
        return Spans{{prefix, prefix}};
    }
    // The text before the first dot may be only the end of a label.
    const std::size_t dot = suffix.find('.');
    if (part.kind != Kind::ReverseDomain || dot == Bytes::npos) return std::nullopt;
    const Bytes prefix = reversedDomain(suffix.substr(dot));
    return Spans{{prefix, prefix}};
}

} // namespace

std::optional<Spans> spansOf(const KeyRecipe& recipe, std::size_t index, const BoundQuery::Part& bound) {
    if (!bound.condition) return std::nullopt;
    const FieldCondition& condition = *bound.condition;
    const KeyPart& whole = recipe.parts[index];
    const KeyPart& part = whole.kind == Kind::Pad ? whole.input.front() : whole;
    if (condition.kind == Test::EndsWith) return suffixSpans(part, condition.value);
    if (part.kind == Kind::Column && condition.kind == Test::Range) return textSpans(recipe, index, condition);
    if (part.kind == Kind::Column) return Spans{{condition.value, condition.value}};
    if (condition.kind != Test::Range) return std::nullopt;

    const Interval interval = bound.interval;
    switch (part.kind) {
    case Kind::ZeroPad: return digitSpans(interval, part.number);
    case Kind::Int8:
    case Kind::Int16:
    case Kind::Int32:
    case Kind::Int64:
    case Kind::Time: return integerSpans(interval, part.width().value_or(8));
    case Kind::ReverseTime:
        if (interval.last < 0) return Spans();
        return integerSpans({greatest - interval.last, greatest - std::max<std::int64_t>(interval.first, 0)}, 8);
    default: return std::nullopt;
    }
}

} // namespace rowscope
