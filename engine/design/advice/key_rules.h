#pragma once

#include "engine/design/forecast.h"

// The rules about a rowkey. Each gives the findings, without their rule's name.
namespace rowscope {

struct KeyCase {
    const Design& design;
    const Sample& sample;
    const KeyForecast& forecast;
    const SplitPlan& splits;

    const SampleKeys& keys() const { return *forecast.keys; }
    const KeyRecipe& recipe() const { return keys().recipe; }
    const SampleField& field(std::string_view name) const { return *sample.find(name); }
    KeyRecipe with(std::size_t part, KeyPart replacement) const {
        KeyRecipe changed = recipe();
        changed.parts[part] = std::move(replacement);
        return changed;
    }
};

using KeyFindings = std::vector<Advice>;

// key_shape_rules.cpp: how the bytes tell rows apart and sort them.
KeyFindings findKeylessRows(const KeyCase& key);
KeyFindings findSharedKeys(const KeyCase& key);
KeyFindings findPartsThatRunTogether(const KeyCase& key);
KeyFindings findNumbersAsText(const KeyCase& key);
KeyFindings findNegativeIntegers(const KeyCase& key);
KeyFindings findKeysLongerThanValues(const KeyCase& key);

// key_traffic_rules.cpp: where the writes land, and what the reads cost.
KeyFindings findHotKey(const KeyCase& key);
KeyFindings findSalt(const KeyCase& key);
KeyFindings findTooFewBuckets(const KeyCase& key);
KeyFindings findEmptyBuckets(const KeyCase& key);
KeyFindings findBucketsOfOtherFields(const KeyCase& key);
KeyFindings findHashedSpelling(const KeyCase& key);
KeyFindings findUnservedQueries(const KeyCase& key);

// A part of fixed width that holds every value of the field in the sample, in their order.
KeyPart fixedPartFor(const SampleField& field);

} // namespace rowscope
