#include "engine/design/type_suggestion.h"

#include <algorithm>
#include <limits>

namespace rowscope {
namespace {

bool allValues(const SampleField& field, const auto& holds) {
    return std::ranges::all_of(
        field.values, [&holds](const Bytes& value) { return trimmed(value).empty() || holds(trimmed(value)); });
}

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

// "007" and "+4420" are names, which a number would not give back.
bool isQuantity(std::string_view text) {
    const bool hasLeadingZero = text.size() > 1 && text[0] == '0' && isDigit(text[1]);
    return !text.starts_with('+') && !hasLeadingZero;
}

// With room to spare, since the data goes on where the sample ends.
bool suitsInt32(std::string_view text) {
    const std::optional<std::int64_t> number = wholeNumberOf(text);
    constexpr std::int64_t most = std::numeric_limits<std::int32_t>::max() / 16;
    return number && *number >= -most && *number <= most;
}

} // namespace

ValueType suggestedType(const SampleField& field) {
    if (field.cardinality == 0) return ValueType::Text;
    if (field.kind == FieldKind::Time) return ValueType::EpochMillis;
    if (field.kind == FieldKind::Text) {
        const auto isTruth = [](std::string_view text) {
            return upperCase(text) == "TRUE" || upperCase(text) == "FALSE";
        };
        return allValues(field, isTruth) ? ValueType::Boolean : ValueType::Text;
    }
    if (!allValues(field, isQuantity)) return ValueType::Text;
    if (allValues(field, suitsInt32)) return ValueType::Int32;
    if (allValues(field, [](std::string_view text) { return wholeNumberOf(text).has_value(); }))
        return ValueType::Int64;
    // A double prints as up to 17 digits, after the zeros that lead a fraction.
    const auto suitsDouble = [](std::string_view text) {
        text.remove_prefix(std::min(text.find_first_of("123456789"), text.size()));
        return std::ranges::count_if(text.substr(0, text.find_first_of("eE")), isDigit) <=
               std::numeric_limits<double>::max_digits10;
    };
    return allValues(field, suitsDouble) ? ValueType::Double : ValueType::BigDecimal;
}

} // namespace rowscope
