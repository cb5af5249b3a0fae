#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace rowscope {

// Any bytes, not text. Both compare as unsigned bytes, which is HBase's order.
using Bytes = std::string;
using BytesView = std::string_view;

// The first key after `key`.
Bytes keyAfter(BytesView key);

// The first key after all those that start with `prefix`; empty if there is none.
Bytes keyAfterPrefix(BytesView prefix);

// XXH3. Stored in files, so it can never change.
std::uint64_t hashBytes(BytesView bytes, std::uint64_t seed = 0);

std::string upperCase(std::string_view ascii);
std::string_view trimmed(std::string_view text);

template <typename Integer>
Bytes toBigEndian(Integer number) {
    Bytes bytes(sizeof(Integer), '\0');
    const auto bits = static_cast<std::make_unsigned_t<Integer>>(number);
    for (std::size_t i = 0; i < sizeof(Integer); ++i)
        bytes[sizeof(Integer) - 1 - i] = static_cast<char>(bits >> (8 * i));
    return bytes;
}

// Takes exactly sizeof(Integer) bytes.
template <typename Integer>
Integer fromBigEndian(BytesView bytes) {
    std::uint64_t bits = 0;
    for (const char byte : bytes) bits = bits << 8 | static_cast<unsigned char>(byte);
    return static_cast<Integer>(bits);
}

// Empty unless all of `text` is one number that fits.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const char* end = std::to_address(text.end());
    const auto result = std::from_chars(std::to_address(text.begin()), end, number);
    if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
    return number;
}

} // namespace rowscope
