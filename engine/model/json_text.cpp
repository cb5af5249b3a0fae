#include "engine/model/json_text.h"

#include "engine/model/bytes.h"
#include "engine/model/error.h"

#include <nlohmann/json.hpp>

namespace rowscope {
namespace {

std::size_t stringLength(std::string_view text) {
    std::size_t at = 1;
    while (text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    return at + 1;
}

} // namespace

bool isJson(std::string_view text) {
    // The parser stops reading at a NUL.
    return text.find('\0') == std::string_view::npos && nlohmann::json::accept(text);
}

void validateJson(std::string_view text) {
    if (isJson(text)) return;
    try {
        std::ignore = nlohmann::json::parse(text);
    } catch (const nlohmann::json::exception& error) {
        const std::string_view message = error.what();
        refuse("This is not JSON: {}", message.substr(message.find("] ") + 2));
    }
    refuse("This is not JSON: it holds a NUL byte.");
}

std::string indentJson(std::string_view text) {
    validateJson(text);
    constexpr std::size_t deepestIndent = 40;
    std::string indented;
    std::size_t depth = 0;
    char previous = '\0';
    for (text = trimmed(text); !text.empty();) {
        const char next = text.front();
        const bool opened = previous == '{' || previous == '[';
        const bool closes = next == '}' || next == ']';
        if (opened) ++depth;
        if (closes) --depth;
        if (opened != closes || previous == ',') indented.append("\n").append(2 * std::min(depth, deepestIndent), ' ');
        if (previous == ':') indented += ' ';
        const std::size_t length = next == '"' ? stringLength(text) : 1;
        indented += text.substr(0, length);
        text = trimmed(text.substr(length));
        previous = next;
    }
    return indented;
}

} // namespace rowscope
