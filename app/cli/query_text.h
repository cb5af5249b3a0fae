#pragma once

#include "engine/design/field_query.h"

namespace rowscope {

// Takes terms between commas: FIELD=VALUE, FIELD=FROM..BEFORE, FIELD=PREFIX*, FIELD=*SUFFIX and "newest N by FIELD".
// In a name or a value, \xNN is any byte. Throws for any other term.
FieldQuery parseQuery(std::string_view text);

} // namespace rowscope
