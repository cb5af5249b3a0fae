#pragma once

#include "engine/design/query_plan.h"

namespace rowscope {

// Whole numbers or times, with both ends.
struct Interval {
    std::int64_t first = std::numeric_limits<std::int64_t>::min();
    std::int64_t last = std::numeric_limits<std::int64_t>::max();

    bool contains(std::int64_t number) const { return number >= first && number <= last; }
};

// What a query says about each part of a recipe. The planner and the matcher share it, so that they cannot disagree.
class BoundQuery {
public:
    struct Part {
        std::optional<Bytes> bytes; // if the query fixes them
        std::optional<FieldCondition> condition; // else, any other on the field that the part holds
        Interval interval; // that condition, on a number or a time; a rounded time's starts at a whole period
        Interval exactInterval; // the same, never rounded
    };

    BoundQuery(const KeyRecipe& recipe, const FieldQuery& query, const TimeSpelling& times, Spelling spelling);

    const std::vector<Part>& parts() const { return m_parts; }
    const std::vector<std::string>& uncheckedFields() const { return m_unchecked; }
    // As the recipe spells it; empty if the query asks for no order.
    const std::string& newestField() const { return m_newestField; }

private:
    bool isChecked(const KeyRecipe& recipe, const FieldCondition& condition) const;

    std::vector<Part> m_parts;
    std::vector<std::string> m_unchecked;
    std::string m_newestField;
};

bool holdsAsText(const FieldCondition& condition, BytesView text);

} // namespace rowscope
