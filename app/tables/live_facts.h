#pragma once

#include "connectors/connection.h"
#include "engine/design/advice/table_facts.h"
#include "engine/design/key_recipe.h"

namespace rowscope {

struct LiveFacts {
    TableFacts table;
    std::string whyNoRows; // such as that the table is disabled; empty if they were measured

    // What advice on these facts rests on, as a sentence.
    std::string basis() const;
};

// What the rules of advice need, for a few hundred short reads however large the table is. Of `assumed`, the count of
// servers is replaced by the real one.
LiveFacts readLiveFacts(Connection& connection, const TableName& table, const std::optional<KeyRecipe>& recipe,
                        ClusterPlan assumed, const Progress& progress, const StopToken& stop);

} // namespace rowscope
