#pragma once

#include "engine/model/cell.h"

#include <array>

// A cell as HBase lays it out, before compression and block encoding.
namespace rowscope {

enum class CellPart { KeyLength, ValueLength, RowLength, Row, FamilyLength, Family, Qualifier, Time, Type, Value };

// The bytes of each CellPart, which end to end are the KeyValue.
std::array<Bytes, 10> keyValuePartsOf(const Cell& cell);

// Its lengths, its timestamp and its type.
inline constexpr std::size_t cellFramingBytes = 20;

constexpr std::size_t storedBytesOf(const CellView& cell) {
    return cellFramingBytes + cell.row.size() + cell.family.size() + cell.qualifier.size() + cell.value.size();
}

} // namespace rowscope
