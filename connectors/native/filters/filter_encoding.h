#pragma once

#include "engine/model/mutation.h"
#include "engine/model/scan.h"

// Each of these gives the bytes of one of HBase's Filter messages.
namespace rowscope::native {

// Takes a filter that is not empty. Whoever sends it has two more things to do:
// - A reversed scan must set load_column_families_on_demand to false, or the server refuses a SingleColumnValueFilter
//   on a table with several families. Other scans leave it unset.
// - A server says more_results = false when the filter has ended and the reply is empty, which depends on where replies
//   were cut. If the filter remembers rows and the region has given one, the scan goes on in the next region even so.
Bytes encodeFilter(const Filter& filter, bool reversed);

// Passes the columns from `qualifier` on, and lets the server seek to the first.
Bytes encodeColumnsFrom(BytesView qualifier);
Bytes encodeFamiliesAfter(BytesView family);

// Passes some cell of a row exactly if the row has one and the condition holds.
Bytes encodeCondition(const Condition& condition);

} // namespace rowscope::native
