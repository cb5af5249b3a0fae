#pragma once

#include "engine/model/filter_tree.h"

#include <variant>

namespace rowscope {

struct FilterMistake {
    std::size_t offset = 0; // in bytes
    std::size_t size = 0; // 0 where the text ends too soon
    std::string message;
};

// Takes text that is not blank. Between quotes \xNN is a byte, but a regular expression keeps its escapes.
std::variant<FilterNode, FilterMistake> parseFilter(std::string_view text);

} // namespace rowscope
