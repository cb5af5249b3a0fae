#include "app/tables/spreadsheet_text.h"

#include "engine/model/byte_text.h"

namespace rowscope {

std::string inertText(std::string text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string::npos || std::string_view("=+-@").find(text[first]) == std::string_view::npos) return text;
    if (parseNumber<double>(trimmed(text))) return text;
    return text.replace(first, 1, "\\x" + toHex(text.substr(first, 1)));
}

void appendField(std::string& line, std::string_view field, char separator) {
    // Readers guess the separator, so any common one calls for quotes.
    const bool plain =
        field.find_first_of("\",;\t\r\n") == std::string_view::npos && field.find(separator) == std::string_view::npos;
    if (plain && !field.empty()) {
        line += field;
        return;
    }
    line += '"';
    for (const char letter : field) line.append(letter == '"' ? 2 : 1, letter);
    line += '"';
}

} // namespace rowscope
