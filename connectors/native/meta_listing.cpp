#include "connectors/native/meta_listing.h"

#include <fmt/format.h>
#include <md5.h>

#include <array>

namespace rowscope::native {

std::optional<RegionNameParts> RegionNameParts::of(BytesView name) {
    // A start key may hold commas, so the rest follows the last one.
    const std::size_t first = name.find(',');
    const std::size_t last = name.rfind(',');
    if (first == last) return std::nullopt;
    const BytesView number = name.substr(last + 1, name.find('.', last) - last - 1);
    const std::size_t underscore = number.find('_');
    const auto createdAt = parseNumber<Timestamp>(number.substr(0, underscore));
    const auto replica = underscore == BytesView::npos ? 0 : replicaNumber(number.substr(underscore + 1));
    if (!createdAt || !replica) return std::nullopt;
    return RegionNameParts{name.substr(0, first), name.substr(first + 1, last - first - 1), *createdAt, *replica};
}

EncodedName RegionNameParts::encoded() const {
    Bytes name = fmt::format("{},{},{}", table, start, createdAt);
    if (replica != 0) name += fmt::format("_{:04X}", replica);
    std::array<char, MD5_DIGEST_STRING_LENGTH> digest{};
    return MD5Data(reinterpret_cast<const std::uint8_t*>(name.data()), name.size(), digest.data());
}

EncodedName encodedNameIn(BytesView regionName) {
    constexpr std::size_t digits = 32;
    if (regionName == "hbase:meta,,1") return "1588230740";
    return EncodedName(regionName.size() > digits ? regionName.substr(regionName.size() - digits - 1, digits)
                                                  : regionName);
}

std::optional<std::size_t> replicaNumber(std::string_view digits) {
    std::uint16_t number = 0;
    const char* end = std::to_address(digits.end());
    const auto [stop, problem] = std::from_chars(std::to_address(digits.begin()), end, number, 16);
    if (problem != std::errc() || stop != end) return std::nullopt;
    return number;
}

} // namespace rowscope::native
