#pragma once

#include "app/studio/core/studio.h"

namespace rowscope {

class OpenTabs;

// The commands that open a design, and the reason why the others wait for one. `subject` gives the table at hand.
void addDesignOpeners(Studio& studio, OpenTabs& tabs, CommandScope& scope, const std::function<Subject()>& subject);

// In the tab that has it, if one does. Throws if it is no design.
void openDesignFile(Studio& studio, OpenTabs& tabs, const QString& file);

} // namespace rowscope
