#pragma once

#include "connectors/connection.h"
#include "engine/design/row_layout.h"
#include "engine/design/sample.h"
#include "engine/model/value_type.h"

namespace rowscope {

struct TableSample {
    Sample sample;
    std::vector<FieldColumn> columns; // where the table keeps each field; one that only the key holds has no column
};

// A bounded number of rows from all over the table, as records: `rowkey`, the fields that `recipe` can recover from
// it, and the columns, as text of their types. Progress counts reads. Throws if it finds no row.
TableSample readTableSample(Connection& connection, const TableName& table, const std::optional<KeyRecipe>& recipe,
                            const std::map<Column, ValueType>& types, std::string_view orderBy,
                            const Progress& progress, const StopToken& stop);

} // namespace rowscope
