#pragma once

#include "engine/model/bytes.h"

#include <vector>

namespace rowscope {

using TextBlock = std::vector<std::vector<std::string>>;

// Lines of tab-separated fields, as a spreadsheet copies them. Empty lines keep their place.
TextBlock parsePastedBlock(std::string_view text);

// One key a line, in escaped bytes. Empty lines do not count; spaces do. An error names the line.
std::vector<Bytes> parseKeyList(std::string_view text);

} // namespace rowscope
