#include "app/transfer/wide_columns.h"

#include "engine/design/typed_values.h"
#include "engine/model/byte_text.h"
#include "engine/model/error.h"

#include <algorithm>

namespace rowscope {
namespace {

std::string offsetText(std::int64_t millis) {
    const std::int64_t seconds = millis / 1000;
    const std::string clock = fmt::format("+{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    return millis % 1000 == 0 ? clock : fmt::format("{}.{:03}", clock, millis % 1000);
}

} // namespace

WideColumns::WideColumns(const KeyRecipe& qualifier, std::span<const FieldColumn> fields)
    : m_decoder(qualifier), m_width(qualifier.width()) {
    for (const FieldColumn& each : fields) {
        if (each.column) m_fields.emplace_back(*each.column, keepsText(each.type) ? ValueType::Untyped : each.type);
    }
    std::ranges::sort(m_fields, std::greater(), [](const auto& each) { return each.first.qualifier.size(); });
}

std::optional<WideColumns::Cut> WideColumns::cut(const Column& column) const {
    const BytesView qualifier = column.qualifier;
    const auto fits = [&](std::size_t bytes) {
        return bytes == m_width.value_or(bytes) && m_decoder.cut(qualifier.substr(0, bytes)).has_value();
    };
    for (const auto& [own, type] : m_fields) {
        if (own.family != column.family || !qualifier.ends_with(own.qualifier)) continue;
        if (const std::size_t bytes = qualifier.size() - own.qualifier.size(); fits(bytes)) return Cut{bytes, type};
    }
    return std::nullopt;
}

ValueType WideColumns::typeOf(const Column& column) const {
    return cut(column).value_or(Cut()).type;
}

std::optional<std::string> WideColumns::describe(const Column& column, TimeStyle style) const {
    const BytesView qualifier = column.qualifier;
    const std::optional<Cut> found = cut(column);
    if (!found) return std::nullopt;
    const auto texts = m_decoder.decode(qualifier.substr(0, found->recipeBytes), style);
    if (!texts) return std::nullopt;
    std::string text;
    for (std::size_t i = 0; i < texts->size(); ++i) {
        const bool isOffset = m_decoder.recipe().parts[m_decoder.segments()[i].part].kind == KeyPart::Kind::Offset;
        const std::optional<std::int64_t> millis = isOffset ? parseNumber<std::int64_t>((*texts)[i]) : std::nullopt;
        text.append(i == 0 ? "" : ", ").append(millis ? offsetText(*millis) : (*texts)[i]);
    }
    const BytesView own = qualifier.substr(found->recipeBytes);
    return own.empty() ? text : text + " · " + readableBytes(own);
}

} // namespace rowscope
