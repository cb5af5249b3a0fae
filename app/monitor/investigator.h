#pragma once

#include "app/monitor/findings.h"
#include "connectors/connection.h"

#include <mutex>

namespace rowscope {

// The latest requests of a region, if the connection counts them by row. It costs a cluster no request.
std::optional<RowEvidence> countedRequests(Connection& connection, const LoadSnapshot& snapshot, const TableName& table,
                                           const WatchedRegion& region, const StopToken& stop);

// Keeps one table's clues from sample to sample. Thread-safe: a scan does not hold up the findings.
class Investigator {
public:
    explicit Investigator(TableName table) : m_table(std::move(table)) {}

    void setRecipe(const std::optional<KeyRecipe>& recipe, TimeStyle style);
    void setSchema(const TableSchema& schema);

    // The table's findings; none if the snapshot lacks it. Call it with each sample, and again after examine(). It asks
    // a cluster for nothing but the schema: once, if it was not given one and a store has many files.
    std::vector<Finding> update(Connection& connection, const LoadSnapshot& snapshot, const StopToken& stop);

    // What Finding::Action::Examine asks for: a bounded scan of the region's recent versions, unless the connection
    // counts requests by row. Later findings take it into account. NotFound if the snapshot lacks the region.
    std::shared_ptr<const RowEvidence> examine(Connection& connection, const LoadSnapshot& snapshot,
                                               const EncodedName& region, const Progress& progress,
                                               const StopToken& stop);

    // The latest scan of exactly those rows, while it still counts. Otherwise null.
    std::shared_ptr<const RowEvidence> scanOf(const KeyRange& rows);

private:
    TableName m_table;
    std::mutex m_mutex;
    TableClues m_clues;
    Timestamp m_sampledAt = 0;
    std::vector<EncodedName> m_suspects; // in that sample
};

} // namespace rowscope
