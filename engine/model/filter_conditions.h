#pragma once

#include "engine/model/filter_tree.h"
#include "engine/model/value_type.h"

// Filters for people who do not know the language.
namespace rowscope {

// Something that must be true of a column's newest value. A row that lacks the column never meets it.
struct ColumnCondition {
    // The first six are in the order of CompareOp.
    enum class Test { Less, AtMost, Is, IsNot, AtLeast, Greater, Contains, StartsWith, Exists };

    Column column;
    Test test = Test::Is;
    Bytes value;
    ValueType type = ValueType::Untyped; // of the column, which decides how values are ordered
};

struct RowConditions {
    std::vector<ColumnCondition> conditions;
    bool anyWillDo = false;
};

// Numbers are compared as numbers, whether they are stored as bytes or as decimal text. Throws for a condition that
// HBase's comparators cannot answer rightly, and if there is none.
FilterNode filterFor(const RowConditions& row);

} // namespace rowscope
