#include "engine/model/value_type.h"

#include "engine/model/big_decimal.h"
#include "engine/model/byte_text.h"
#include "engine/model/error.h"
#include "engine/model/json_text.h"
#include "engine/model/meta_record.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace rowscope {
namespace {

constexpr std::array<std::string_view, 15> typeNames{"auto",       "text",    "bytes",    "hex",    "int16",
                                                     "int32",      "int64",   "float",    "double", "boolean",
                                                     "BigDecimal", "epoch s", "epoch ms", "JSON",   "region"};

template <typename Integer>
std::optional<std::string> formatInteger(BytesView value) {
    if (value.size() != sizeof(Integer)) return std::nullopt;
    return std::to_string(fromBigEndian<Integer>(value));
}

template <typename Integer>
Bytes parseInteger(std::string_view text, ValueType type) {
    if (const auto number = parseNumber<Integer>(text)) return toBigEndian(*number);
    refuse("{} is not an {}: that is a whole number from {} to {}.", quote(text), nameOf(type),
           std::numeric_limits<Integer>::min(), std::numeric_limits<Integer>::max());
}

template <typename Real, typename Bits>
std::optional<std::string> formatReal(BytesView value) {
    if (value.size() != sizeof(Real)) return std::nullopt;
    const auto bits = fromBigEndian<Bits>(value);
    const auto number = std::bit_cast<Real>(bits);
    if (std::isinf(number)) return number < 0 ? "-Infinity" : "Infinity";
    if (!std::isnan(number)) return fmt::format("{}", number);
    // Any other NaN has a payload that its text would lose.
    if (bits == std::bit_cast<Bits>(std::numeric_limits<Real>::quiet_NaN())) return "NaN";
    return std::nullopt;
}

template <typename Real, typename Bits>
Bytes parseReal(std::string_view text, ValueType type) {
    if (const auto number = parseNumber<Real>(text)) return toBigEndian(std::bit_cast<Bits>(*number));
    refuse("{} is not a {}. Write it like 0.412 or 4.12e-1.", quote(text), nameOf(type));
}

std::optional<std::string> formatEpoch(BytesView value, TimeStyle style, TimeUnit unit) {
    if (value.size() != sizeof(std::int64_t)) return std::nullopt;
    return formatTime(fromBigEndian<std::int64_t>(value), style, unit);
}

std::optional<std::string> formatBoolean(BytesView value) {
    if (value == "\xFF") return "true";
    if (value == BytesView("\0", 1)) return "false";
    return std::nullopt;
}

std::optional<std::string> formatRegion(BytesView value) {
    const std::optional<MetaRecord> record = MetaRecord::decode(value);
    return record ? std::optional(record->text()) : std::nullopt;
}

Bytes parseBoolean(std::string_view text) {
    const std::string word = upperCase(text);
    if (word != "TRUE" && word != "FALSE") refuse("{} is not a boolean. Write true or false.", quote(text));
    return Bytes(1, word == "TRUE" ? '\xFF' : '\0');
}

bool isPlausible(BytesView value, ValueType type) {
    if (!formatValue(value, type)) return false;
    const auto isRecent = [value](std::int64_t perSecond) {
        const std::int64_t seconds = fromBigEndian<std::int64_t>(value) / perSecond;
        return seconds > 100'000'000 && seconds < 10'000'000'000;
    };
    switch (type) {
    case ValueType::Untyped:
    case ValueType::Escaped:
    case ValueType::Hex: return false;
    case ValueType::BigDecimal: return std::abs(std::int64_t{fromBigEndian<std::int32_t>(value.substr(0, 4))}) < 40;
    // A small whole number reads as a subnormal, which nobody stores on purpose.
    case ValueType::Float:
        return std::fpclassify(std::bit_cast<float>(fromBigEndian<std::uint32_t>(value))) != FP_SUBNORMAL;
    case ValueType::Double:
        return std::fpclassify(std::bit_cast<double>(fromBigEndian<std::uint64_t>(value))) != FP_SUBNORMAL;
    case ValueType::EpochSeconds: return isRecent(1);
    case ValueType::EpochMillis: return isRecent(1000);
    case ValueType::Json: return trimmed(value).starts_with('{') || trimmed(value).starts_with('[');
    default: return true;
    }
}

} // namespace

std::vector<ValueType> allValueTypes() {
    std::vector<ValueType> types(typeNames.size());
    for (std::size_t i = 0; i < types.size(); ++i) types[i] = static_cast<ValueType>(i);
    return types;
}

std::string_view nameOf(ValueType type) {
    return typeNames[static_cast<std::size_t>(type)];
}

std::optional<ValueType> valueTypeNamed(std::string_view name) {
    const auto* found = std::ranges::find(typeNames, name);
    if (found == typeNames.end()) return std::nullopt;
    return static_cast<ValueType>(found - typeNames.begin());
}

bool isNumber(ValueType type) {
    return (type >= ValueType::Int16 && type <= ValueType::Double) || type == ValueType::BigDecimal;
}

std::optional<std::string> formatValue(BytesView value, ValueType type, TimeStyle style) {
    switch (type) {
    case ValueType::Untyped: return readableBytes(value);
    case ValueType::Escaped: return escapeBytes(value);
    case ValueType::Hex: return toHex(value);
    case ValueType::Int16: return formatInteger<std::int16_t>(value);
    case ValueType::Int32: return formatInteger<std::int32_t>(value);
    case ValueType::Int64: return formatInteger<std::int64_t>(value);
    case ValueType::Float: return formatReal<float, std::uint32_t>(value);
    case ValueType::Double: return formatReal<double, std::uint64_t>(value);
    case ValueType::Boolean: return formatBoolean(value);
    case ValueType::BigDecimal: return formatBigDecimal(value);
    case ValueType::EpochSeconds: return formatEpoch(value, style, TimeUnit::Seconds);
    case ValueType::EpochMillis: return formatEpoch(value, style, TimeUnit::Milliseconds);
    case ValueType::RegionInfo: return formatRegion(value);
    case ValueType::Text:
    case ValueType::Json: break;
    }
    if (!isPrintable(value, Lines::Many) || (type == ValueType::Json && !isJson(value))) return std::nullopt;
    return std::string(value);
}

Bytes parseValue(std::string_view text, ValueType type, TimeStyle style) {
    const std::string_view word = trimmed(text);
    switch (type) {
    case ValueType::Untyped:
    case ValueType::Escaped: return unescapeBytes(text);
    case ValueType::Hex: return fromHex(text);
    case ValueType::Int16: return parseInteger<std::int16_t>(word, type);
    case ValueType::Int32: return parseInteger<std::int32_t>(word, type);
    case ValueType::Int64: return parseInteger<std::int64_t>(word, type);
    case ValueType::Float: return parseReal<float, std::uint32_t>(word, type);
    case ValueType::Double: return parseReal<double, std::uint64_t>(word, type);
    case ValueType::Boolean: return parseBoolean(word);
    case ValueType::BigDecimal:
        if (const auto bytes = parseBigDecimal(word)) return *bytes;
        refuse("{} is not a BigDecimal. Write it like 19.99 or 1.999E+3.", quote(word));
    case ValueType::EpochSeconds: return toBigEndian(parseTime(word, style, TimeUnit::Seconds));
    case ValueType::EpochMillis: return toBigEndian(parseTime(word, style));
    case ValueType::Json: validateJson(text); break;
    case ValueType::RegionInfo: refuse("A region's record is only read. To change its bytes, choose another type.");
    case ValueType::Text: break;
    }
    return Bytes(text);
}

std::vector<ValueType> plausibleTypes(BytesView value) {
    std::vector<ValueType> types = allValueTypes();
    std::erase_if(types, [value](ValueType type) { return value.empty() || !isPlausible(value, type); });
    return types;
}

} // namespace rowscope
