#pragma once

#include "engine/model/cell.h"
#include "engine/model/limits.h"

#include <map>
#include <vector>

namespace rowscope {

// A row that reaches either is very wide.
inline constexpr std::uint64_t wideRowCells = 100'000;
inline constexpr std::uint64_t wideRowBytes = 100 * mebibyte;

// Some cells, and what their bytes are spent on.
struct CellTotals {
    std::uint64_t cells = 0;
    std::uint64_t keyBytes = 0;
    std::uint64_t familyBytes = 0;
    std::uint64_t qualifierBytes = 0;
    std::uint64_t valueBytes = 0;

    std::uint64_t bytes() const; // as HBase lays the cells out
    CellTotals& operator+=(const CellTotals& other);
};

struct FamilyFacts : CellTotals {
    std::uint64_t rows = 0; // with a cell in it
    Bytes longestQualifier;
    std::uint64_t largestCellBytes = 0;
    Bytes largestCellRow;
    Bytes largestCellQualifier;
};

struct RowWidth {
    Bytes row;
    std::uint64_t cells = 0;
    std::uint64_t bytes = 0;
    bool isCut = false; // it goes on, and its bytes are an estimate

    // 1 at the nearer of the two limits.
    double shareOfLimit() const;
};

// What was measured on the newest cells of some rows.
struct RowFacts {
    bool isWhole = false; // they are all that the table holds
    std::uint64_t rows = 0;
    std::uint64_t cutRows = 0; // not read to their ends, and so in no family's count of rows
    std::map<Bytes, FamilyFacts, std::less<>> families;
    RowWidth widest;

    CellTotals totals() const;
};

// Measures rows, a cell at a time.
class RowTally {
public:
    void add(const CellView& cell);
    // After the last of a row's cells. Returns what was added of it.
    RowWidth endRow(bool isCut = false);

    RowFacts& facts() { return m_facts; }

private:
    RowFacts m_facts;
    RowWidth m_row;
    std::vector<FamilyFacts*> m_familiesOfRow;
};

} // namespace rowscope
