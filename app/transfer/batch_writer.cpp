#include "app/transfer/batch_writer.h"

#include <algorithm>

namespace rowscope {
namespace {

// Each batch waits for the disk once.
constexpr std::size_t batchBytes = 2 * mebibyte;

} // namespace

BatchWriter::BatchWriter(DataFacet& data, TableName table, std::function<void(std::uint64_t)> written, StopToken stop)
    : m_data(data), m_table(std::move(table)), m_report(std::move(written)), m_stop(std::move(stop)) {}

void BatchWriter::add(RowMutation row) {
    for (const Change& change : row.changes)
        m_bytes += sizeof(Change) + row.row.size() + change.column.qualifier.size() + change.value.size();
    m_rows.push_back(std::move(row));
    if (m_bytes >= batchBytes) flush();
}

void BatchWriter::flush() {
    if (m_rows.empty()) return;
    throwIfStopped(m_stop);
    m_inDoubt = m_rows.size();
    const std::vector<RowOutcome> outcomes = m_data.mutateRows(m_table, m_rows, m_stop);
    m_inDoubt = std::ranges::count(outcomes, Outcome::Unknown, &RowOutcome::outcome);
    m_written += std::ranges::count(outcomes, Outcome::Applied, &RowOutcome::outcome);
    m_rows.clear();
    m_bytes = 0;
    for (const RowOutcome& row : outcomes) {
        if (row.error) throw Error(*row.error);
    }
    m_report(m_written);
}

} // namespace rowscope
