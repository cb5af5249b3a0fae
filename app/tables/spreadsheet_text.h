#pragma once

#include "engine/model/bytes.h"

namespace rowscope {

// Text that a spreadsheet would run as a formula gets its first character as \xNN, which unescapeBytes undoes.
// Plain numbers such as -5 stay as they are.
std::string inertText(std::string text);

// Appends a field of a CSV or TSV line, in quotes if it needs them. An empty field is "", apart from an absent one.
void appendField(std::string& line, std::string_view field, char separator);

} // namespace rowscope
