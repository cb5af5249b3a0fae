#pragma once

#include "engine/design/key_decoder.h"
#include "engine/design/row_layout.h"

// Source files with functions that build a layout's rowkey, and its qualifier if it has a recipe for one. They need
// only the language's own library.
namespace rowscope {

std::string javaKeyCode(const RowLayout& layout); // RowKeys.java, with rowKey and qualifier
std::string pythonKeyCode(const RowLayout& layout); // with row_key and qualifier

// A function takes a field once for each way the recipe reads it: a time as epoch milliseconds. A salt is a number
// without a field, which is taken modulo its count.
struct CodeParameter {
    std::string field;
    FieldKind kind = FieldKind::Text;

    bool operator==(const CodeParameter&) const = default;
};

std::vector<CodeParameter> parametersOf(const KeyRecipe& recipe);

} // namespace rowscope
