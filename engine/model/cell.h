#pragma once

#include "engine/model/bytes.h"
#include "engine/model/clock.h"

#include <compare>

namespace rowscope {

// The numbers are HBase's. At one timestamp the higher sorts first, so a marker comes before what it hides.
enum class CellType : std::uint8_t {
    Put = 4,
    DeleteVersion = 8,
    DeleteFamilyVersion = 10,
    DeleteColumn = 12,
    DeleteFamily = 14,
};

constexpr bool isFamilyMarker(CellType type) {
    return type == CellType::DeleteFamily || type == CellType::DeleteFamilyVersion;
}

// As HBase's shell prints it.
std::string_view nameOf(CellType type);

struct Column {
    Bytes family;
    Bytes qualifier;

    auto operator<=>(const Column&) const = default;
    std::string text() const; // "family:qualifier", readable
};

// A cell whose bytes belong to someone else.
struct CellView {
    BytesView row;
    BytesView family;
    BytesView qualifier;
    Timestamp timestamp = 0;
    CellType type = CellType::Put;
    BytesView value;

    Column column() const { return {Bytes(family), Bytes(qualifier)}; }
};

struct Cell {
    Bytes row;
    Column column;
    Timestamp timestamp = 0;
    CellType type = CellType::Put;
    Bytes value;

    static Cell of(const CellView& view);
    bool operator==(const Cell&) const = default;
};

} // namespace rowscope
