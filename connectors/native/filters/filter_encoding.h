#pragma once

#include "engine/model/mutation.h"
#include "engine/model/scan.h"

// Each of these gives the bytes of one of HBase's Filter messages.
namespace rowscope::native {

// Takes a filter that is not empty.
Bytes encodeFilter(const Filter& filter, bool reversed);

// Passes the columns from `qualifier` on, and lets the server seek to the first.
Bytes encodeColumnsFrom(BytesView qualifier);
Bytes encodeFamiliesAfter(BytesView family);

// Passes some cell of a row exactly if the row has one and the condition holds.
Bytes encodeCondition(const Condition& condition);

} // namespace rowscope::native
