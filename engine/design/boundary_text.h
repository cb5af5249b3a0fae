#pragma once

#include "engine/design/key_recipe.h"
#include "engine/model/time_text.h"

namespace rowscope {

// A region boundary is often only the start of a key. This reads its leading parts of fixed width, as in
// "5, 2026-03-14 22:00:00.000 UTC"; a number that it cuts short reads as the first that starts so. Empty unless they
// include a time or an integer, which bytes do not show.
std::string boundaryText(const KeyRecipe& recipe, BytesView boundary, TimeStyle style);

} // namespace rowscope
