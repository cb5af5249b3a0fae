#pragma once

#include "engine/design/advice/row_facts.h"
#include "engine/design/forecast.h"

// The rules of tableRules(), on a design. Those about its rowkey are in KeyForecast::advice.
namespace rowscope {

// On as much as is known: each pointer may be null. `keys` and `rows` are of this sample under the design's layout.
std::vector<Advice> adviseOnDesign(const Design& design, const Sample* sample, const SampleKeys* keys,
                                   const RowFacts* rows);

// Measures the rows first. Throws only when stopped.
std::vector<Advice> adviseOnDesign(const Design& design, const Sample& sample, const KeyForecast& forecast,
                                   const StopToken& stop);

} // namespace rowscope
