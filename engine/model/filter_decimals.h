#pragma once

#include "engine/model/filter_tree.h"

namespace rowscope {

// A regular expression for the decimal numbers, such as -012.50, that compare so with `number`. Takes an operator
// that orders. Empty if `number` is no such text itself.
std::optional<std::string> decimalsPattern(CompareOp op, std::string_view number);

} // namespace rowscope
