#pragma once

#include "app/monitor/findings.h"
#include "connectors/connection.h"

#include <mutex>

namespace rowscope {

// Keeps one table's clues from sample to sample. Thread-safe: a scan does not hold up the findings.
class Investigator {
public:
    explicit Investigator(TableName table) : m_table(std::move(table)) {}

    void setRecipe(const std::optional<KeyRecipe>& recipe, TimeStyle style);

    // The table's findings; none if the snapshot lacks it. Call it with each sample, and again after examine(). It asks
    // a cluster for nothing but the schema, and that only once a store has many files.
    std::vector<Finding> update(Connection& connection, const LoadSnapshot& snapshot, const StopToken& stop);

    // What Finding::Action::Examine asks for: a bounded scan of the region's recent versions, unless the connection
    // counts requests by row. Later findings take it into account. NotFound if the snapshot lacks the region.
    std::shared_ptr<const RowEvidence> examine(Connection& connection, const LoadSnapshot& snapshot,
                                               const EncodedName& region, const Progress& progress,
                                               const StopToken& stop);

private:
    TableName m_table;
    std::mutex m_mutex;
    TableClues m_clues;
};

} // namespace rowscope
