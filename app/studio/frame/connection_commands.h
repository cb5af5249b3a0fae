#pragma once

#include "app/studio/core/studio.h"

namespace rowscope {

class TableTabs;

void editConnection(Studio& studio, TableTabs& tabs, LiveConnection& link);

// Adds, opens, releases and forgets connections, and imports into them.
void addConnectionCommands(Studio& studio, TableTabs& tabs, CommandScope& scope,
                           const std::function<Subject()>& subject);

// Shows a table's pages, and flushes and compacts it in its tab.
void addTableCommands(TableTabs& tabs, CommandScope& scope, const std::function<Subject()>& subject);

} // namespace rowscope
