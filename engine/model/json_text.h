#pragma once

#include <string>
#include <string_view>

namespace rowscope {

bool isJson(std::string_view text);

// Throws, with the place and the cause, unless the text is JSON.
void validateJson(std::string_view text);

// Changes white space only, so numbers keep their digits and objects their order.
std::string indentJson(std::string_view text);

} // namespace rowscope
