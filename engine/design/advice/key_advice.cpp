#include "engine/design/advice/key_advice.h"

#include "engine/design/advice/key_rules.h"

#include <array>

namespace rowscope {
namespace {

struct KeyRule {
    std::string_view name;
    KeyFindings (*find)(const KeyCase&);
};

constexpr auto keyRules = std::to_array<KeyRule>({
    {"keyless-rows", findKeylessRows},
    {"shared-keys", findSharedKeys},
    {"empty-buckets", findEmptyBuckets},
    {"few-buckets", findTooFewBuckets},
    {"hot-key", findHotKey},
    {"parts-run-together", findPartsThatRunTogether},
    {"numbers-as-text", findNumbersAsText},
    {"negative-integers", findNegativeIntegers},
    {"salt", findSalt},
    {"bucket-of-other-field", findBucketsOfOtherFields},
    {"hashed-spelling", findHashedSpelling},
    {"unserved-query", findUnservedQueries},
    {"key-outweighs-values", findKeysLongerThanValues},
});

} // namespace

std::vector<Advice> adviseOnKey(const Design& design, const Sample& sample, const KeyForecast& forecast,
                                const SplitPlan& splits) {
    std::multimap<Advice::Severity, Advice> bySeverity;
    for (const KeyRule& rule : keyRules) {
        for (Advice& advice : rule.find({design, sample, forecast, splits})) {
            advice.rule = rule.name;
            bySeverity.emplace(advice.severity, advice);
        }
    }
    std::vector<Advice> all;
    all.reserve(bySeverity.size());
    for (auto& [severity, advice] : bySeverity) all.push_back(std::move(advice));
    return all;
}

std::vector<std::string_view> keyRuleNames() {
    std::vector<std::string_view> names;
    names.reserve(keyRules.size());
    for (const KeyRule& rule : keyRules) names.push_back(rule.name);
    return names;
}

} // namespace rowscope
