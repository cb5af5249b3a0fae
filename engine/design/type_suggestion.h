#pragma once

#include "engine/design/sample.h"
#include "engine/model/value_type.h"

namespace rowscope {

// A type that holds every value of the field and loses nothing of it. Text if there is no better one.
ValueType suggestedType(const SampleField& field);

} // namespace rowscope
