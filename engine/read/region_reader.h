#pragma once

#include "engine/read/family_reader.h"

namespace rowscope {

// The visible cells of a range of rows, row by row and within a row family by family.
class RegionReader final : public ScanReader {
public:
    // The families are in name order. If `resumeAfter` lies inside a row of the range, that row starts there.
    RegionReader(std::vector<FamilyReader> families, KeyRange rows, bool reversed = false,
                 std::optional<ScanPosition> resumeAfter = {});

    ReadStep advance() override;
    // Advances to the next cell; false at the end.
    bool nextCell(const StopToken& stop);

    BytesView row() const override { return m_row; }
    CellView cell() const override;
    const StoredCell& storedCell() const { return m_families[m_familyIndex].cell(); }
    ScanPosition position() const override;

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
