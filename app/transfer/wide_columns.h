#pragma once

#include "engine/design/key_decoder.h"
#include "engine/design/row_layout.h"

#include <span>

namespace rowscope {

// Takes apart the qualifiers of wide rows: the bytes of the qualifier recipe, then a field's own qualifier.
class WideColumns {
public:
    WideColumns(const KeyRecipe& qualifier, std::span<const FieldColumn> fields);

    // That of the field which the column holds. Untyped for text, and for a column that does not fit.
    ValueType typeOf(const Column& column) const;
    // "+00:15:00", or "2026-03-14 22:00:00.000 UTC · price". None for a column that does not fit.
    std::optional<std::string> describe(const Column& column, TimeStyle style) const;

private:
    struct Cut {
        std::size_t recipeBytes = 0;
        ValueType type = ValueType::Untyped;
    };

    std::optional<Cut> cut(const Column& column) const;

    KeyDecoder m_decoder;
    std::optional<std::size_t> m_width;
    std::vector<std::pair<Column, ValueType>> m_fields; // the longest qualifier first
};

} // namespace rowscope
