#pragma once

#include "app/workspace/json_entry.h"
#include "engine/design/sample_source.h"

// The "sample" of a design file. Paths are relative to `folder`, unless that is empty.
namespace rowscope {

JsonValue sampleToJson(const SampleSource& source, const std::filesystem::path& folder);
SampleSource sampleFromJson(const JsonEntry& entry, const std::filesystem::path& folder);

} // namespace rowscope
