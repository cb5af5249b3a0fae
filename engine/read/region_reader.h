#pragma once

#include "engine/read/family_reader.h"

namespace rowscope {

// The visible cells of a range of rows, row by row and within a row family by family. One thread at a time.
class RegionReader {
public:
    // The families are in name order. If `resumeAfter` lies inside a row of the range, that row starts there.
    RegionReader(std::vector<FamilyReader> families, KeyRange rows, bool reversed = false,
                 std::optional<ScanPosition> resumeAfter = {});
    RegionReader(const RegionReader&) = delete;
    RegionReader& operator=(const RegionReader&) = delete;

    ReadStep advance();
    // Advances to the next cell; false at the end.
    bool nextCell(const StopToken& stop);

    BytesView row() const { return m_row; }
    // These two follow ReadStep::Cell, and last until the reader moves.
    const StoredCell& storedCell() const { return m_families[m_familyIndex].cell(); }
    CellView cell() const;
    // After ReadStep::ColumnPassed or ReadStep::RowEnd: the place that the reader has come to.
    ScanPosition position() const;

private:
    bool findNextRow();
    bool findPreviousRow();
    void seekAll(BytesView row);
    void enterRow();

    std::vector<FamilyReader> m_families;
    KeyRange m_rows;
    bool m_reversed;
    std::optional<ScanPosition> m_resumeAfter;

    Bytes m_row; // empty before the first
    std::size_t m_familyIndex = 0;
    bool m_inRow = false;
};

} // namespace rowscope
