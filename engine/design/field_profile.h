#pragma once

#include "engine/design/sample.h"

namespace rowscope {

// Works out all that a field says of itself, from its values and their order.
void profile(SampleField& field, const TimeReader& times);

// A finite number, whole or not.
std::optional<long double> amountOf(std::string_view text);

} // namespace rowscope
