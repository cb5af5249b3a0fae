#pragma once

#include "engine/design/advice/advice.h"
#include "engine/design/design.h"
#include "engine/design/read_cost.h"
#include "engine/design/simulation.h"

namespace rowscope {

// How one rowkey does on the sample.
struct KeyForecast {
    KeyRecipe recipe;
    std::string problem; // why it cannot be tried; the rest is then empty
    std::shared_ptr<const SampleKeys> keys;
    std::vector<Bytes> splitKeys;
    std::string splitProblem; // why the plan gave no split keys; one region is then simulated
    Simulation simulation;
    std::vector<ReadCost> reads; // one for each of the design's queries
    std::vector<Advice> advice; // on the key, gravest first
};

struct Forecast {
    KeyForecast key;
    // Each with the splits that suit it (Automatic), since the design's own were chosen for another key.
    std::vector<KeyForecast> candidates;
};

// `earlier`, if given, must be of the same sample, and spares the work on recipes that have not changed. Throws only
// when stopped.
Forecast forecast(const Design& design, const Sample& sample, const Forecast* earlier, const StopToken& stop);

// `key` with the fixes that keep it from losing rows and from running hot, as far as the advice has any.
KeyRecipe mendedKey(const Design& design, const Sample& sample, KeyRecipe key, const StopToken& stop);

KeyForecast forecastKey(const Design& design, const Sample& sample, const KeyRecipe& recipe, const SplitPlan& splits,
                        const Forecast* earlier, const StopToken& stop);

} // namespace rowscope
