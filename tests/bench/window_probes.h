#pragma once

#include <string_view>

namespace rowscope {

// Opens the real window on a table of the default store, does what `probe` names, and prints what it measured:
// "start" as soon as rows are painted, "scroll" after going to the end and back, "open" after showing the first cell.
int runProbe(std::string_view probe, std::string_view table);

} // namespace rowscope
