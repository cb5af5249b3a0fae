#pragma once

#include <string>
#include <string_view>

namespace rowscope {

// One of Java's regular expressions, in PCRE2's syntax. What is wrong in it stays wrong, for PCRE2 to report.
std::string pcreFromJava(std::string_view pattern);

} // namespace rowscope
