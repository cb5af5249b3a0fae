#pragma once

#include "engine/design/key_recipe.h"
#include "engine/model/cell.h"
#include "engine/model/value_type.h"

namespace rowscope {

// Where one field is stored, and as what.
struct FieldColumn {
    std::string field;
    std::optional<Column> column; // none if the field gets no cell
    ValueType type = ValueType::Untyped; // Untyped and Text keep the field's bytes

    bool operator==(const FieldColumn&) const = default;
};

// How records become cells.
struct RowLayout {
    KeyRecipe key; // without parts in a design that has no key yet
    // Makes rows wide: its bytes go before each column's own qualifier, which may then be empty. Records collide only
    // if they share both recipes' bytes.
    std::optional<KeyRecipe> qualifier;
    // A field that `columns` does not name is stored in this family, as text under its own name, unless it is the whole
    // key.
    Bytes family = "d";
    std::vector<FieldColumn> columns;

    bool operator==(const RowLayout&) const = default;
};

} // namespace rowscope
