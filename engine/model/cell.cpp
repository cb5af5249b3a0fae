#include "engine/model/cell.h"

#include "engine/model/byte_text.h"

namespace rowscope {

std::string_view nameOf(CellType type) {
    switch (type) {
    case CellType::Put: return "Put";
    case CellType::DeleteVersion: return "Delete";
    case CellType::DeleteFamilyVersion: return "DeleteFamilyVersion";
    case CellType::DeleteColumn: return "DeleteColumn";
    case CellType::DeleteFamily: return "DeleteFamily";
    }
    return "Unknown";
}

std::string Column::text() const {
    return readableBytes(family) + ':' + readableBytes(qualifier);
}

Cell Cell::of(const CellView& view) {
    return {Bytes(view.row), view.column(), view.timestamp, view.type, Bytes(view.value)};
}

} // namespace rowscope
