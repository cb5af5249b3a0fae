#pragma once

#include "engine/model/bytes.h"

#include <vector>

namespace rowscope {

struct KeyPart {
    enum class Kind { Column, Literal };

    Kind kind = Kind::Column;
    Bytes value; // the column's name, or the literal's bytes

    bool operator==(const KeyPart&) const = default;
};

// How a rowkey is made from the fields of a record: its parts, end to end.
struct KeyRecipe {
    std::vector<KeyPart> parts;

    // Takes columns, `backquoted columns` and "literals", joined by +. Throws for anything else, and for a recipe
    // without a column.
    static KeyRecipe parse(std::string_view text);
    static KeyRecipe ofColumn(std::string name) { return {{{KeyPart::Kind::Column, std::move(name)}}}; }

    // What parse turns back into this recipe.
    std::string text() const;
    bool operator==(const KeyRecipe&) const = default;
};

} // namespace rowscope
