#include "engine/design/advice/row_facts.h"

#include "engine/design/key_value.h"

#include <algorithm>
#include <utility>

namespace rowscope {

std::uint64_t CellTotals::bytes() const {
    return cells * cellFramingBytes + keyBytes + familyBytes + qualifierBytes + valueBytes;
}

CellTotals& CellTotals::operator+=(const CellTotals& other) {
    cells += other.cells;
    keyBytes += other.keyBytes;
    familyBytes += other.familyBytes;
    qualifierBytes += other.qualifierBytes;
    valueBytes += other.valueBytes;
    return *this;
}

double RowWidth::shareOfLimit() const {
    return std::max(static_cast<double>(cells) / wideRowCells, static_cast<double>(bytes) / wideRowBytes);
}

CellTotals RowFacts::totals() const {
    CellTotals totals;
    for (const auto& [name, family] : families) totals += family;
    return totals;
}

void RowTally::add(const CellView& cell) {
    auto found = m_facts.families.find(cell.family);
    if (found == m_facts.families.end()) found = m_facts.families.emplace(cell.family, FamilyFacts()).first;
    FamilyFacts& family = found->second;
    family += {1, cell.row.size(), cell.family.size(), cell.qualifier.size(), cell.value.size()};
    if (cell.qualifier.size() > family.longestQualifier.size()) family.longestQualifier = cell.qualifier;
    const std::size_t bytes = storedBytesOf(cell);
    if (bytes > family.largestCellBytes) {
        family.largestCellBytes = bytes;
        family.largestCellRow = cell.row;
        family.largestCellQualifier = cell.qualifier;
    }
    if (std::ranges::find(m_familiesOfRow, &family) == m_familiesOfRow.end()) m_familiesOfRow.push_back(&family);
    if (m_row.cells++ == 0) m_row.row = cell.row;
    m_row.bytes += bytes;
}

RowWidth RowTally::endRow(bool isCut) {
    if (m_row.cells == 0) return {};
    ++m_facts.rows;
    m_row.isCut = isCut;
    if (isCut) {
        ++m_facts.cutRows;
    } else {
        for (FamilyFacts* family : m_familiesOfRow) ++family->rows;
    }
    m_familiesOfRow.clear();
    if (m_row.shareOfLimit() > m_facts.widest.shareOfLimit()) m_facts.widest = m_row;
    return std::exchange(m_row, {});
}

} // namespace rowscope
