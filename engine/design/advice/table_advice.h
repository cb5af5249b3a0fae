#pragma once

#include "engine/design/advice/rule.h"
#include "engine/design/advice/table_facts.h"

namespace rowscope {

// The one list that serves designs, the Schema page and `advise`. docs/advice.md describes each rule.
std::span<const Rule<TableFacts>> tableRules();

inline std::vector<Advice> adviceOn(const TableFacts& facts) {
    return applyRules(tableRules(), facts);
}

} // namespace rowscope
