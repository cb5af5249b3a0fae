#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rowscope {

std::string withCommas(std::uint64_t count); // "41,352"

// "1 row", "41,352 rows".
std::string counted(std::uint64_t count, std::string_view noun);

} // namespace rowscope
