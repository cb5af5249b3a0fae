#pragma once

#include "app/tables/batch_sender.h"

#include <unordered_map>

namespace rowscope {

// Writes rows to one table in batches of bounded size, and counts what arrived. Throws as BatchSender does.
class BatchWriter {
public:
    // `written` is told partsWritten() after each batch.
    BatchWriter(DataFacet& data, TableName table, std::function<void(std::uint64_t)> written, StopToken stop);

    void add(RowMutation row);
    // Joins the changes to those that are held for the same row, which spares the wait between two writes to it.
    void join(RowMutation row);
    // Writes the rows that are still held.
    void flush();

    std::uint64_t rowsWritten() const { return m_sender.rowsApplied(); }
    // The calls of add and join in batches that arrived whole.
    std::uint64_t partsWritten() const { return m_partsWritten; }
    // After an error: the rows that were sent and may or may not have been applied.
    std::uint64_t rowsInDoubt() const { return m_sender.rowsInDoubt(); }

private:
    void count(const RowMutation& row);

    BatchSender m_sender;
    std::function<void(std::uint64_t)> m_report;
    StopToken m_stop;

    std::vector<RowMutation> m_rows;
    std::unordered_map<Bytes, std::size_t> m_joinable; // indexes m_rows
    std::size_t m_bytes = 0;
    std::uint64_t m_partsAdded = 0;
    std::uint64_t m_partsWritten = 0;
};

} // namespace rowscope
