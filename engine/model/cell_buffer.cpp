#include "engine/model/cell_buffer.h"

namespace rowscope {

void CellBuffer::append(const CellView& cell) {
    std::size_t rowOffset = m_bytes.size();
    if (!empty() && BytesView(m_bytes.data() + m_entries.back().rowOffset, m_entries.back().rowSize) == cell.row) {
        rowOffset = m_entries.back().rowOffset;
    } else {
        m_bytes += cell.row;
    }
    m_entries.push_back({rowOffset, m_bytes.size(), cell.timestamp, static_cast<std::uint32_t>(cell.qualifier.size()),
                         static_cast<std::uint32_t>(cell.value.size()), static_cast<std::uint16_t>(cell.row.size()),
                         static_cast<std::uint8_t>(cell.family.size()), cell.type});
    m_bytes.append(cell.family).append(cell.qualifier).append(cell.value);
}

CellView CellBuffer::operator[](std::size_t index) const {
    const Entry& entry = m_entries[index];
    const char* family = m_bytes.data() + entry.familyOffset;
    const char* qualifier = family + entry.familySize;
    return {{m_bytes.data() + entry.rowOffset, entry.rowSize},
            {family, entry.familySize},
            {qualifier, entry.qualifierSize},
            entry.timestamp,
            entry.type,
            {qualifier + entry.qualifierSize, entry.valueSize}};
}

} // namespace rowscope
