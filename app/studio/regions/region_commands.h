#pragma once

#include "app/studio/core/studio.h"

class QWidget;

namespace rowscope {

// Splits, merges and moves the regions of the table that `table` gives, and balances the connection of `place`.
void addRegionCommands(Studio& studio, QWidget& window, CommandScope& scope, const std::function<Subject()>& place,
                       const std::function<Subject()>& table);

} // namespace rowscope
