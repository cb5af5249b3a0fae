#include "engine/model/byte_text.h"

#include "engine/model/error.h"

#include <array>
#include <bit>

namespace rowscope {
namespace {

constexpr std::string_view escapeStart = "\\x";

struct Character {
    char32_t code = 0;
    std::size_t size = 0; // 0 where the bytes are not UTF-8
};

bool isContinuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

Character firstCharacter(BytesView bytes) {
    const auto lead = static_cast<unsigned char>(bytes.front());
    if (lead < 0x80) return {lead, 1};
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size < 2 || size > 4 || size > bytes.size()) return {};
    char32_t code = lead & (0x7FU >> size);
    for (const char byte : bytes.substr(1, size - 1)) {
        if (!isContinuation(byte)) return {};
        code = code << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    if (code < smallest[size] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return {};
    return {code, size};
}

bool isVisible(char32_t code, Lines lines) {
    if (code < 0x20) return lines == Lines::Many && (code == '\t' || code == '\n' || code == '\r');
    const auto within = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
    // Controls, then characters that draw nothing or reorder their neighbours.
    return !within(0x7F, 0x9F) && code != 0xAD && code != 0x200B && !within(0x200E, 0x200F) &&
           !within(0x2028, 0x202E) && !within(0x2060, 0x206F) && code != 0xFEFF && !within(0xFFFE, 0xFFFF);
}

template <typename Predicate>
bool isUtf8Where(BytesView bytes, Predicate accepts) {
    while (!bytes.empty()) {
        const Character next = firstCharacter(bytes);
        if (next.size == 0 || !accepts(next.code)) return false;
        bytes.remove_prefix(next.size);
    }
    return true;
}

void appendHex(std::string& text, char byte) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    text += digits[static_cast<unsigned char>(byte) >> 4];
    text += digits[static_cast<unsigned char>(byte) & 0xF];
}

std::optional<char> hexByte(std::string_view digits) {
    unsigned char byte = 0;
    const char* end = std::to_address(digits.end());
    if (digits.size() != 2 || std::from_chars(std::to_address(digits.begin()), end, byte, 16).ptr != end)
        return std::nullopt;
    return static_cast<char>(byte);
}

} // namespace

std::string escapeBytes(BytesView bytes) {
    std::string text;
    text.reserve(bytes.size());
    for (const char byte : bytes) {
        if (byte >= ' ' && byte <= '~' && byte != '\\') {
            text += byte;
        } else {
            text += escapeStart;
            appendHex(text, byte);
        }
    }
    return text;
}

bool isPrintable(BytesView bytes, Lines lines) {
    return isUtf8Where(bytes, [lines](char32_t code) { return isVisible(code, lines); });
}

std::string readableBytes(BytesView bytes, Lines lines) {
    if (isPrintable(bytes, lines) && bytes.find(escapeStart) == BytesView::npos) return std::string(bytes);
    // In binary data, a pair of bytes that happens to spell a letter is not one.
    if (!isUtf8Where(bytes, [](char32_t) { return true; })) return escapeBytes(bytes);
    std::string text;
    while (!bytes.empty()) {
        const Character next = firstCharacter(bytes);
        const BytesView character = bytes.substr(0, next.size);
        if (isVisible(next.code, lines) && next.code != '\\')
            text += character;
        else
            text += escapeBytes(character);
        bytes.remove_prefix(next.size);
    }
    return text;
}

Bytes unescapeBytes(std::string_view text) {
    Bytes bytes;
    for (std::size_t at = text.find(escapeStart); at != std::string_view::npos; at = text.find(escapeStart)) {
        const std::optional<char> byte = hexByte(text.substr(at + 2, 2));
        if (!byte) {
            refuse(R"('{}' is not a byte: \x takes two hex digits. Write a backslash as \x5C.)",
                   leadingBytes(text.substr(at), 4));
        }
        bytes += text.substr(0, at);
        bytes += *byte;
        text.remove_prefix(at + 4);
    }
    return bytes += text;
}

BytesView leadingBytes(BytesView bytes, std::size_t size) {
    if (bytes.size() <= size) return bytes;
    for (int back = 0; back < 3 && size > 0 && isContinuation(bytes[size]); ++back) --size;
    return bytes.substr(0, size);
}

std::string quote(BytesView bytes) {
    const BytesView shown = leadingBytes(bytes, 80);
    return "'" + readableBytes(shown) + (shown.size() < bytes.size() ? "…'" : "'");
}

std::string toHex(BytesView bytes) {
    std::string text;
    for (const char byte : bytes) {
        if (!text.empty()) text += ' ';
        appendHex(text, byte);
    }
    return text;
}

Bytes fromHex(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
    Bytes bytes;
    for (; !text.empty(); text = trimmed(text.substr(2))) {
        const std::optional<char> byte = hexByte(text.substr(0, 2));
        if (!byte) refuse("{} is not hex: each byte takes two digits, 0 to 9 or A to F.", quote(leadingBytes(text, 8)));
        bytes += *byte;
    }
    return bytes;
}

} // namespace rowscope
