#include "app/transfer/row_finder.h"

namespace rowscope {

RowFinder::RowFinder(DataFacet& data, TableName table, StopToken stop)
    : m_data(data), m_table(std::move(table)), m_stop(std::move(stop)) {
    findGapFrom({});
}

bool RowFinder::exists(const Bytes& row) {
    if (!m_gap.contains(row)) findGapFrom(row);
    return !m_gap.contains(row);
}

void RowFinder::findGapFrom(const Bytes& start) {
    const auto scanner = m_data.openScanner(m_table, {.rows = {start}, .rowLimit = 1, .pageBytes = 1}, m_stop);
    ScanPage page = scanner->next(m_stop);
    while (page.cells.empty() && page.resumeAfter) page = scanner->next(m_stop);
    m_gap = {start, page.cells.empty() ? Bytes() : Bytes(page.cells[0].row)};
}

} // namespace rowscope
