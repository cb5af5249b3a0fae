#pragma once

#include "engine/model/schema.h"

namespace rowscope {

// Throws for a value of one of HBase's own attributes that HBase could not read, unless it had that value `before`.
// A master takes such a schema, and then no server can open the table's regions.
void validateAttributes(const TableSchema& schema, const TableSchema& before = {});

} // namespace rowscope
