#pragma once

#include "app/tables/batch_sender.h"

namespace rowscope {

// Writes rows to one table in batches of bounded size, and counts what arrived. Throws as BatchSender does.
class BatchWriter {
public:
    // `written` is told the count of rows after each batch.
    BatchWriter(DataFacet& data, TableName table, std::function<void(std::uint64_t)> written, StopToken stop);

    void add(RowMutation row);
    // Writes the rows that are still held.
    void flush();

    std::uint64_t rowsWritten() const { return m_sender.rowsApplied(); }
    // After an error: the rows that were sent and may or may not have been applied.
    std::uint64_t rowsInDoubt() const { return m_sender.rowsInDoubt(); }

private:
    BatchSender m_sender;
    std::function<void(std::uint64_t)> m_report;
    StopToken m_stop;

    std::vector<RowMutation> m_rows;
    std::size_t m_bytes = 0;
};

} // namespace rowscope
