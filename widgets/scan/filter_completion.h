#pragma once

#include "engine/model/cell.h"

#include <vector>

namespace rowscope {

// What can be typed next in a filter.
struct FilterCompletion {
    struct Choice {
        std::string label;
        std::string text; // replaces what has been typed from `from` on
    };

    std::size_t from = 0;
    std::vector<Choice> choices;
    std::string signature; // of the filter whose arguments these are, if any
};

// `typed` is the text before the caret.
FilterCompletion completeFilter(std::string_view typed, const std::vector<Bytes>& families,
                                const std::vector<Column>& columns);

} // namespace rowscope
