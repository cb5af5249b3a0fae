#pragma once

#include "engine/model/cell_cursor.h"

#include <memory>
#include <vector>

namespace rowscope {

// The cells of all the sources, in key order.
std::unique_ptr<CellCursor> mergeCursors(std::vector<std::unique_ptr<CellCursor>> sources);

} // namespace rowscope
