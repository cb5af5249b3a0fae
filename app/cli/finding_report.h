#pragma once

#include "app/monitor/finding.h"
#include "app/monitor/key_text.h"

#include <nlohmann/json_fwd.hpp>

namespace rowscope {

std::string findingText(const Finding& finding, const KeyText& keys);
nlohmann::ordered_json findingJson(const Finding& finding, Timestamp time);

} // namespace rowscope
