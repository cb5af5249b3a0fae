#pragma once

#include "engine/design/advice/advice.h"

#include <span>

namespace rowscope {

// A pure function from facts to findings. It is silent where the facts that it needs are unknown.
template <typename Facts>
struct Rule {
    std::string_view name;
    std::vector<Advice> (*check)(const Facts&);
};

// Findings of one severity keep their order.
std::vector<Advice> gravestFirst(const std::vector<Advice>& advice);

// Gravest first, and each with its rule's name.
template <typename Facts>
std::vector<Advice> applyRules(std::span<const Rule<Facts>> rules, const Facts& facts) {
    std::vector<Advice> all;
    for (const Rule<Facts>& rule : rules) {
        for (Advice& advice : rule.check(facts)) {
            advice.rule = rule.name;
            all.push_back(std::move(advice));
        }
    }
    return gravestFirst(all);
}

// "fault", "warning", "note".
std::string_view nameOf(Advice::Severity severity);

} // namespace rowscope
