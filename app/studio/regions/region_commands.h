#pragma once

#include "app/studio/core/studio.h"

class QMainWindow;

namespace rowscope {

// Serves workloads and the actions on a region that the user picks from the table that `table` gives, and balances the
// connection of `place`.
void addRegionCommands(Studio& studio, QMainWindow& window, CommandScope& scope, const std::function<Subject()>& place,
                       const std::function<Subject()>& table);

} // namespace rowscope
