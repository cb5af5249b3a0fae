#pragma once

#include "engine/design/advice/advice.h"

#include <nlohmann/json_fwd.hpp>

// Findings as every command prints them.
namespace rowscope {

// Three indented lines for each.
std::string adviceText(const std::vector<Advice>& advice);
nlohmann::ordered_json adviceJson(const std::vector<Advice>& advice);

} // namespace rowscope
