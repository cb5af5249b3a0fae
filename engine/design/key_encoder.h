#pragma once

#include "engine/design/key_recipe.h"

#include <span>

namespace rowscope {

// A recipe bound to the fields of one source of records.
class KeyEncoder {
public:
    // A column is the field of its name, or else the only one that differs from it in ASCII letter case alone. Throws
    // if there is no such field.
    KeyEncoder(KeyRecipe recipe, std::span<const std::string> fieldNames);

    // With each column spelled as its field is.
    const KeyRecipe& recipe() const { return m_recipe; }
    // The field that is the whole key, if one is.
    std::optional<std::size_t> soleField() const;

    // Takes a value for each field name.
    Bytes encode(std::span<const Bytes> fields) const;

private:
    KeyRecipe m_recipe;
    std::vector<std::optional<std::size_t>> m_fieldOfPart;
};

} // namespace rowscope
