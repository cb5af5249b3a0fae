#include "engine/model/big_decimal.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace rowscope {
namespace {

constexpr std::size_t scaleBytes = 4;
constexpr std::size_t maxBytes = 128; // conversion is quadratic, and longer values are not numbers in practice

bool isNegative(BytesView number) {
    return static_cast<unsigned char>(number.front()) >= 0x80;
}

void multiplyAdd(Bytes& number, unsigned factor, unsigned carry) {
    for (char& byte : std::views::reverse(number)) {
        carry += static_cast<unsigned char>(byte) * factor;
        byte = static_cast<char>(carry);
        carry >>= 8;
    }
}

void negate(Bytes& number) {
    for (char& byte : number) byte = static_cast<char>(~byte);
    multiplyAdd(number, 1, 1);
}

bool hasSpareByte(BytesView number) {
    return number.size() > 1 && number.front() == (isNegative(number.substr(1)) ? '\xFF' : '\0');
}

std::string decimalDigits(Bytes magnitude) {
    std::string digits;
    do {
        unsigned remainder = 0;
        for (char& byte : magnitude) {
            remainder = remainder << 8 | static_cast<unsigned char>(byte);
            byte = static_cast<char>(remainder / 10);
            remainder %= 10;
        }
        digits.insert(digits.begin(), static_cast<char>('0' + remainder));
    } while (magnitude.find_first_not_of('\0') != Bytes::npos);
    return digits;
}

} // namespace

std::optional<std::string> formatBigDecimal(BytesView bytes) {
    if (bytes.size() <= scaleBytes || bytes.size() > maxBytes || hasSpareByte(bytes.substr(scaleBytes)))
        return std::nullopt;
    const std::int64_t scale = fromBigEndian<std::int32_t>(bytes.substr(0, scaleBytes));
    Bytes unscaled(bytes.substr(scaleBytes));
    const bool negative = isNegative(unscaled);
    if (negative) negate(unscaled);

    std::string text = decimalDigits(unscaled);
    const std::int64_t exponent = std::ssize(text) - 1 - scale;
    if (scale < 0 || exponent < -6) {
        if (text.size() > 1) text.insert(1, 1, '.');
        text.append(exponent < 0 ? "E" : "E+").append(std::to_string(exponent));
    } else if (scale > 0) {
        if (exponent < 0) text.insert(0, -exponent, '0');
        text.insert(text.size() - scale, 1, '.');
    }
    return negative ? '-' + text : text;
}

std::optional<Bytes> parseBigDecimal(std::string_view text) {
    std::int64_t scale = 0;
    if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
        const auto exponent = parseNumber<std::int64_t>(text.substr(mark + 1));
        if (!exponent || !std::in_range<std::int32_t>(*exponent / 2)) return std::nullopt;
        scale = -*exponent;
        text = text.substr(0, mark);
    }
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    std::string digits(text);
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        scale += static_cast<std::int64_t>(digits.size() - point);
    }
    if (digits.empty() || digits.size() > 3 * maxBytes || digits.find_first_not_of("0123456789") != std::string::npos ||
        !std::in_range<std::int32_t>(scale)) {
        return std::nullopt;
    }

    Bytes unscaled(digits.size() / 2 + 2, '\0');
    for (const char digit : digits) multiplyAdd(unscaled, 10, digit - '0');
    if (negative) negate(unscaled);
    while (hasSpareByte(unscaled)) unscaled.erase(0, 1);
    if (scaleBytes + unscaled.size() > maxBytes) return std::nullopt;
    return toBigEndian(static_cast<std::int32_t>(scale)) + unscaled;
}

} // namespace rowscope
