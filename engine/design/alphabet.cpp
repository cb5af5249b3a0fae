#include "engine/design/alphabet.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"

#include <algorithm>

namespace rowscope {
namespace {

bool startsWithNonAscii(std::string_view text) {
    return static_cast<unsigned char>(text.front()) >= 0x80;
}

unsigned char takeByte(std::string_view& text) {
    const std::string_view spelling = text.substr(0, text.starts_with("\\x") ? 4 : 1);
    text.remove_prefix(spelling.size());
    return unescapeBytes(spelling).front();
}

std::string spelled(std::size_t byte) {
    if (byte == '-' || byte == ' ') return fmt::format("\\x{:02X}", byte);
    return escapeBytes(Bytes(1, static_cast<char>(byte)));
}

} // namespace

Bytes parseAlphabet(std::string_view text) {
    const std::string_view whole = text;
    // Pasted from a regular expression, the brackets would join the alphabet unnoticed.
    if (text.size() > 2 && text.starts_with('[') && text.ends_with(']'))
        refuse("Write the alphabet {} without its brackets. If keys hold one, write it \\x5B or \\x5D.", quote(whole));
    ByteSet bytes;
    while (!text.empty()) {
        const bool isWide = startsWithNonAscii(text);
        const unsigned char low = takeByte(text);
        unsigned char high = low;
        if (text.size() > 1 && text.starts_with('-')) {
            text.remove_prefix(1);
            if (isWide || startsWithNonAscii(text))
                refuse("A range in {} is not of single bytes. For all non-ASCII text, write \\x80-\\xFF.",
                       quote(whole));
            high = takeByte(text);
            if (high < low) refuse("The range {0}-{1} runs backwards. Write {1}-{0}.", spelled(low), spelled(high));
        }
        for (std::size_t byte = low; byte <= high; ++byte) bytes.set(byte);
    }
    return alphabetOf(bytes);
}

std::string alphabetText(BytesView alphabet) {
    const ByteSet bytes = byteSetOf(alphabet);
    std::string text;
    for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
        if (!bytes[byte]) continue;
        const std::size_t low = byte;
        while (byte + 1 < bytes.size() && bytes[byte + 1]) ++byte;
        text += text.empty() && low == '[' ? "\\x5B" : spelled(low);
        if (byte > low) text.append(byte > low + 1 ? "-" : "").append(spelled(byte));
    }
    return text;
}

ByteSet byteSetOf(BytesView bytes) {
    ByteSet set;
    for (const char byte : bytes) set[static_cast<unsigned char>(byte)] = true;
    return set;
}

Bytes alphabetOf(const ByteSet& bytes) {
    Bytes alphabet;
    for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
        if (bytes[byte]) alphabet += static_cast<char>(byte);
    }
    return alphabet;
}

} // namespace rowscope
