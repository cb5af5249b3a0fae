#pragma once

#include "connectors/connection.h"
#include "engine/design/key_decoder.h"

namespace rowscope {

// About 200 rowkeys in key order, from the starts of regions all over the table.
std::vector<Bytes> readSomeKeys(Connection& connection, const TableName& table, const StopToken& stop);

// The field that the keys start with, after any buckets. Null unless it is a text or a number, held whole.
const KeySegment* leadingSegment(const KeyDecoder& decoder);

struct LeadingKeys {
    std::vector<Bytes> keys;
    std::vector<KeyRange> rest; // where later values are
};

// A range for each bucket before the leading field. None without such a field.
std::vector<KeyRange> leadingRanges(const KeyDecoder& decoder);
// A key for each of the first values of the leading field in all those ranges, found by jumping from one value to the
// next. It ends after 200 values or 2 seconds.
LeadingKeys readLeadingKeys(DataFacet& data, const TableName& table, const KeyDecoder& decoder,
                            const std::vector<KeyRange>& ranges, const StopToken& stop);

} // namespace rowscope
