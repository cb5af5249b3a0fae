#pragma once

#include "engine/regions/journal.h"
#include "engine/regions/request_log.h"
#include "engine/regions/row_resolver.h"

#include <unordered_set>

namespace rowscope {

// Gathers changes to rows of one table into one record of the log. It holds the journal's lock for as long as it lives.
class RowWriter {
public:
    // Throws if the table is missing, disabled or read-only.
    RowWriter(Journal& journal, TableDirectory& tables, RequestLog& requests, const TableName& table, Clock& clock);

    // False if the record is large enough, or if the mutation must read a row that is still waiting in it.
    bool hasRoomFor(const RowMutation& mutation);
    // Adds all of the mutation, or, if it throws or the condition does not hold, none.
    MutationResult add(const RowMutation& mutation, const Condition& condition);
    // Returns whether a flush may now be due.
    bool commit();

private:
    Journal& m_journal;
    TableDirectory& m_tables;
    RequestLog& m_requests;
    Journal::Lock m_lock;
    std::shared_ptr<Table> m_table;
    std::shared_ptr<const TableDefinition> m_layout;
    RowResolver m_resolver;
    std::shared_ptr<Region> m_region; // of the last row
    LogRecordBuilder m_record;
    RequestLog::Rows m_rowsRead;
    RequestLog::Rows m_rowsWritten;
    // Most batches are plain puts, so rows go into the set only when a mutation has to ask.
    std::vector<BytesView> m_unindexedRows;
    std::unordered_set<BytesView> m_rows;
};

} // namespace rowscope
