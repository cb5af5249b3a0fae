#pragma once

#include "engine/design/bound_query.h"

namespace rowscope {

// What the rest of a key can be, from one part on.
struct PartSpan {
    Bytes first;
    Bytes last;
    bool includesLast = true; // and all that starts with it

    KeyRange after(const Bytes& prefix) const {
        return {prefix + first, includesLast ? keyAfterPrefix(prefix + last) : prefix + last};
    }
};

// Spans that hold every key that meets the condition on that part. None if its bytes are not in the order needed.
std::optional<std::vector<PartSpan>> spansOf(const KeyRecipe& recipe, std::size_t index, const BoundQuery::Part& bound);

} // namespace rowscope
