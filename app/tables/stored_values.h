#pragma once

#include "engine/design/field_values.h"
#include "engine/model/cell.h"
#include "engine/model/value_type.h"

#include <map>

namespace rowscope {

// How a search reads a table's cells.
struct StoredValues {
    std::map<Column, ValueType> types;
    TimeSpelling times; // of those that were imported as text

    bool operator==(const StoredValues&) const = default;
};

} // namespace rowscope
