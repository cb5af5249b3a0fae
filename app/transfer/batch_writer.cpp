#include "app/transfer/batch_writer.h"

namespace rowscope {
namespace {

// Each batch waits for the disk once.
constexpr std::size_t batchBytes = 2 * mebibyte;

} // namespace

BatchWriter::BatchWriter(DataFacet& data, TableName table, std::function<void(std::uint64_t)> written, StopToken stop)
    : m_sender(data, std::move(table)), m_report(std::move(written)), m_stop(std::move(stop)) {}

void BatchWriter::add(RowMutation row) {
    for (const Change& change : row.changes)
        m_bytes += sizeof(Change) + row.row.size() + change.column.qualifier.size() + change.value.size();
    m_rows.push_back(std::move(row));
    if (m_bytes >= batchBytes) flush();
}

void BatchWriter::flush() {
    if (m_rows.empty()) return;
    m_sender.send(m_rows, "written", m_stop);
    m_rows.clear();
    m_bytes = 0;
    m_report(rowsWritten());
}

} // namespace rowscope
