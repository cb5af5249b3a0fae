#pragma once

#include "connectors/connection.h"
#include "engine/design/key_decoder.h"

namespace rowscope {

// About 200 rowkeys in key order, from the starts of regions all over the table.
std::vector<Bytes> readSomeKeys(Connection& connection, const TableName& table, const StopToken& stop);

// A key for each value of the field that the keys start with, after any buckets, found by jumping from one value to the
// next. It ends after 200 jumps or 2 seconds. None unless that field is a text or a number, held whole.
std::vector<Bytes> readLeadingKeys(DataFacet& data, const TableName& table, const KeyDecoder& decoder,
                                   const StopToken& stop);

} // namespace rowscope
