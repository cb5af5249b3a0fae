#pragma once

#include "app/studio/core/open_table.h"

class QWidget;

namespace rowscope {

// Attaches, changes or removes the table's rowkey recipe, and tries it on the table's keys as it is typed.
void editKeyRecipe(OpenTable& table, QWidget& parent);

} // namespace rowscope
