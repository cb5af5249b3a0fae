#include "connectors/native/filters/filter_encoding.h"

namespace rowscope::native {

Bytes encodeFilter(const Filter&) {
    fail(ErrorKind::Unsupported, "Filters cannot be sent yet.");
}

Bytes encodeColumnsFrom(BytesView) {
    return encodeFilter({});
}

Bytes encodeFamiliesAfter(BytesView) {
    return encodeFilter({});
}

Bytes encodeCondition(const Condition&) {
    return encodeFilter({});
}

} // namespace rowscope::native
