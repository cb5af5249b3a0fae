#pragma once

#include "engine/design/forecast.h"

namespace rowscope {

// What bites later in a rowkey, gravest first. `forecast` has all but its advice, and was made with `splits`.
std::vector<Advice> adviseOnKey(const Design& design, const Sample& sample, const KeyForecast& forecast,
                                const SplitPlan& splits);

// The name of every rule that it can give.
std::vector<std::string_view> keyRuleNames();

} // namespace rowscope
