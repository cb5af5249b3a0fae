#pragma once

#include "connectors/connection.h"

namespace rowscope {

// About 200 rowkeys in key order, from the starts of regions all over the table.
std::vector<Bytes> readSomeKeys(Connection& connection, const TableName& table, const StopToken& stop);

} // namespace rowscope
