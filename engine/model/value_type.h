#pragma once

#include "engine/model/bytes.h"
#include "engine/model/time_text.h"

#include <vector>

namespace rowscope {

// How to read a value. Numbers are laid out as Java's Bytes.toBytes writes them.
enum class ValueType {
    Untyped,
    Text,
    Escaped,
    Hex,
    Int16,
    Int32,
    Int64,
    Float,
    Double,
    Boolean,
    BigDecimal,
    EpochSeconds,
    EpochMillis,
    Json,
    RegionInfo, // a region's record in hbase:meta, which is only read
};

std::vector<ValueType> allValueTypes();
std::string_view nameOf(ValueType type); // stored in workspaces
std::optional<ValueType> valueTypeNamed(std::string_view name);
bool isNumber(ValueType type);

// The value as text that parseValue turns back into the same bytes. Empty if the bytes do not fit the type.
std::optional<std::string> formatValue(BytesView value, ValueType type, TimeStyle style = TimeStyle::Utc);

// Throws if the text is not a value of the type.
Bytes parseValue(std::string_view text, ValueType type, TimeStyle style = TimeStyle::Utc);

// The types beyond plain bytes that the value could well be.
std::vector<ValueType> plausibleTypes(BytesView value);

} // namespace rowscope
