#pragma once

#include "engine/design/query_plan.h"

namespace rowscope {

// A plan's ranges can hold more than the query asks for. This tells from a key alone which rows belong, as far as the
// key can tell. Cheap to copy, and thread-safe.
class KeyMatcher {
public:
    // Throws as planQuery does.
    KeyMatcher(const KeyRecipe& recipe, const FieldQuery& query, const TimeSpelling& times, Spelling spelling);

    // False for a key that does not fit the recipe.
    bool matches(BytesView key) const;

private:
    struct Checks;

    std::shared_ptr<const Checks> m_checks;
};

} // namespace rowscope
