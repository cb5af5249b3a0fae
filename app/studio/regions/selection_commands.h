#pragma once

#include "app/studio/regions/watched_table.h"

class QWidget;

namespace rowscope {

// The commands that act on the selected regions. The scope must be asked only while there are some.
void addSelectionCommands(WatchedTable& watched, QWidget& page, CommandScope& scope);

} // namespace rowscope
