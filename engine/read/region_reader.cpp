#include "engine/read/region_reader.h"

namespace rowscope {

RegionReader::RegionReader(std::vector<FamilyReader> families, KeyRange rows, bool reversed,
                           std::optional<ScanPosition> resumeAfter)
    : m_families(std::move(families)), m_rows(std::move(rows)), m_reversed(reversed),
      m_resumeAfter(std::move(resumeAfter)) {}

ReadStep RegionReader::advance() {
    if (!m_inRow) {
        if (!m_row.empty() && m_rows.isOneRow()) return ReadStep::End;
        if (!(m_reversed ? findPreviousRow() : findNextRow())) return ReadStep::End;
        enterRow();
    }
    for (; m_familyIndex < m_families.size(); ++m_familyIndex) {
        if (const ReadStep step = m_families[m_familyIndex].advance(); step != ReadStep::RowEnd) return step;
    }
    m_inRow = false;
    return ReadStep::RowEnd;
}

bool RegionReader::nextCell(const StopToken& stop) {
    for (;;) {
        throwIfStopped(stop);
        const ReadStep step = advance();
        if (step == ReadStep::Cell || step == ReadStep::End) return step == ReadStep::Cell;
    }
}

CellView RegionReader::cell() const {
    const StoredCell& stored = storedCell();
    const CellKey& key = stored.key;
    return {key.row, m_families[m_familyIndex].family(), key.qualifier, key.timestamp, key.type, stored.value};
}

ScanPosition RegionReader::position() const {
    if (!m_inRow) return {m_row};
    const FamilyReader& family = m_families[m_familyIndex];
    // No cell of a column comes after a put at time 0.
    return ScanPosition::after({m_row, family.family(), family.qualifier(), 0, CellType::Put});
}

bool RegionReader::findNextRow() {
    if (m_row.empty()) seekAll(m_rows.start);
    const StoredCell* first = nullptr;
    for (FamilyReader& family : m_families) {
        family.leaveRow();
        const StoredCell* cell = family.cursor().cell();
        if (cell && (!first || cell->key.row < first->key.row)) first = cell;
    }
    if (!first || (!m_rows.end.empty() && first->key.row >= m_rows.end)) return false;
    m_row = first->key.row;
    return true;
}

bool RegionReader::findPreviousRow() {
    std::optional<Bytes> last;
    for (FamilyReader& family : m_families) {
        std::optional<Bytes> row = family.cursor().rowBefore(m_row.empty() ? m_rows.end : m_row);
        if (row > last) last = std::move(row);
    }
    if (!last || *last < m_rows.start) return false;
    m_row = std::move(*last);
    seekAll(m_row);
    return true;
}

void RegionReader::seekAll(BytesView row) {
    for (FamilyReader& family : m_families) family.cursor().seek({row});
}

void RegionReader::enterRow() {
    const bool resumes = m_resumeAfter && m_resumeAfter->inRow && m_resumeAfter->row == m_row;
    const ScanPosition::InRow* after = resumes ? &*m_resumeAfter->inRow : nullptr;
    m_inRow = true;
    m_familyIndex = 0;
    for (FamilyReader& family : m_families) {
        family.enterRow(m_row, after && after->column.family == family.family() ? after : nullptr);
        if (after && family.family() < after->column.family) ++m_familyIndex;
    }
}

} // namespace rowscope
