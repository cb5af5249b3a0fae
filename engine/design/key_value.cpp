#include "engine/design/key_value.h"

namespace rowscope {

std::array<Bytes, 10> keyValuePartsOf(const Cell& cell) {
    const auto& [family, qualifier] = cell.column;
    const std::size_t keyLength = storedBytesOf({cell.row, family, qualifier}) - (2 * sizeof(std::uint32_t));
    return {toBigEndian(static_cast<std::uint32_t>(keyLength)),
            toBigEndian(static_cast<std::uint32_t>(cell.value.size())),
            toBigEndian(static_cast<std::uint16_t>(cell.row.size())),
            cell.row,
            toBigEndian(static_cast<std::uint8_t>(family.size())),
            family,
            qualifier,
            toBigEndian(cell.timestamp),
            toBigEndian(static_cast<std::uint8_t>(cell.type)),
            cell.value};
}

} // namespace rowscope
