#pragma once

#include "app/studio/core/studio.h"
#include "widgets/frame/command_palette.h"

namespace rowscope {

// The theme, how times show, and About. Applies the remembered theme.
void addViewCommands(Studio& studio, QWidget& window, CommandScope& scope);

// The tables that are known, the designs, then every command.
std::vector<CommandPalette::Entry> paletteEntries(Studio& studio);

} // namespace rowscope
