#pragma once

#include "engine/catalog/records.h"
#include "engine/model/region_info.h"

namespace rowscope {

// Looks like HBase's, which is a digest, and differs from another region's in its first digits.
EncodedName encodedName(RegionId region);
std::optional<RegionId> regionIdOf(std::string_view name);

} // namespace rowscope
