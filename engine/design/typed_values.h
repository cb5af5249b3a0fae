#pragma once

#include "engine/design/field_values.h"
#include "engine/model/value_type.h"

// A field's text as the bytes of a type, in the spellings that files have.
namespace rowscope {

enum class DecimalMark { Unknown, Point, Comma };

// What the number shows of its file's mark: Comma for "1,5" and "1.234.567", Unknown for "12", "1,234" and "1.234".
DecimalMark decimalMarkOf(std::string_view number);

// A finite number, whole or not. With no mark given, it has a decimal point and no groups.
std::optional<long double> amountOf(std::string_view text, DecimalMark mark = DecimalMark::Unknown);

// Untyped and Text keep the bytes. With no mark given, "1.234" has a decimal point and "1,234" is refused. Throws,
// naming the text and the cause.
Bytes typedValue(std::string_view text, ValueType type, const TimeReader& times, DecimalMark mark);

// Whether a field's bytes are stored as they are.
constexpr bool keepsText(ValueType type) {
    return type == ValueType::Untyped || type == ValueType::Text;
}

// Those that a field can be stored as, Text first.
std::vector<ValueType> fieldTypes();
// One of them, in any letter case and with any sign for its space: "epoch-ms". Throws, listing them.
ValueType parseFieldType(std::string_view name);

} // namespace rowscope
