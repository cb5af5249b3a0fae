#pragma once

#include "engine/design/sample.h"
#include "engine/design/sample_source.h"

namespace rowscope {

// Throws, naming the field, for settings that give no values.
Sample generateSample(const GeneratedSource& source, std::string_view orderBy, const StopToken& stop);

} // namespace rowscope
