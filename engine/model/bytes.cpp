#include "engine/model/bytes.h"

#include <xxhash.h>

namespace rowscope {

Bytes keyAfter(BytesView key) {
    return Bytes(key) + '\0';
}

Bytes keyAfterPrefix(BytesView prefix) {
    Bytes key(prefix);
    while (key.ends_with('\xFF')) key.pop_back();
    if (!key.empty()) key.back() = static_cast<char>(static_cast<unsigned char>(key.back()) + 1);
    return key;
}

std::uint64_t hashBytes(BytesView bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string upperCase(std::string_view ascii) {
    std::string upper(ascii);
    for (char& letter : upper) {
        if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    }
    return upper;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(space);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(space) - first + 1);
}

} // namespace rowscope
