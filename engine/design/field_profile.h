#pragma once

#include "engine/design/sample.h"

namespace rowscope {

// Works out all that a field says of itself, from its values and their order.
void profile(SampleField& field, const TimeReader& times);

} // namespace rowscope
