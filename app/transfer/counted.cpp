#include "app/transfer/counted.h"

namespace rowscope {

std::string withCommas(std::uint64_t count) {
    std::string text = std::to_string(count);
    for (auto at = std::ssize(text) - 3; at > 0; at -= 3) text.insert(at, 1, ',');
    return text;
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return withCommas(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

} // namespace rowscope
