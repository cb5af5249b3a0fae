#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Counts and sizes as people read and type them. A KB is 1,024 bytes, as it is in HBase's settings.
namespace rowscope {

std::string withCommas(std::uint64_t count); // "41,352"

// "1 row", "41,352 rows".
std::string counted(std::uint64_t count, std::string_view noun);

std::string formatSize(std::uint64_t bytes); // "8 bytes", "1.2 MB", "31 GB"

// Takes "31GB", "4,000 gb", "1.5T" and "128 MiB". Throws for anything else, a number without a unit included.
std::uint64_t parseSize(std::string_view text);

} // namespace rowscope
