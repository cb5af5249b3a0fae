#pragma once

namespace rowscope {

class DesignTab;
class ProgressStrip;
struct CommandScope;

// What the menus do to the design of a tab that has been activated.
void addDesignCommands(DesignTab& tab, ProgressStrip& progress, CommandScope& scope);

} // namespace rowscope
