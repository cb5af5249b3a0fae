#pragma once

#include "engine/design/row_layout.h"

// Source files with functions that build a layout's rowkey, and its qualifier if it has a recipe for one. They need
// only the language's own library.
namespace rowscope {

std::string javaKeyCode(const RowLayout& layout); // RowKeys.java
std::string pythonKeyCode(const RowLayout& layout);

} // namespace rowscope
