#include "engine/regions/encoded_name.h"

namespace rowscope {
namespace {

constexpr std::size_t digitsPerHalf = 16;

std::uint64_t leadingHalf(std::string_view hex) {
    const std::string_view digits = hex.substr(0, digitsPerHalf);
    std::uint64_t number = 0;
    std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), number, 16);
    return number;
}

std::uint64_t maskFor(std::uint64_t digest) {
    return hashBytes(toBigEndian(digest));
}

} // namespace

EncodedName encodedName(RegionId region) {
    const std::uint64_t digest = hashBytes(toBigEndian(region));
    return fmt::format("{:016x}{:016x}", digest, region ^ maskFor(digest));
}

std::optional<RegionId> regionIdOf(std::string_view name) {
    if (name.size() != 2 * digitsPerHalf) return std::nullopt;
    const RegionId region = leadingHalf(name.substr(digitsPerHalf)) ^ maskFor(leadingHalf(name));
    return encodedName(region) == name ? std::optional(region) : std::nullopt;
}

} // namespace rowscope
