#pragma once

#include "engine/design/key_recipe.h"
#include "engine/design/split_plan.h"

namespace rowscope {

// One finding of one rule.
struct Advice {
    enum class Severity {
        Fault, // loses rows, or defeats the purpose
        Warning,
        Note,
    };

    std::string rule; // such as "shared-keys"; docs/advice.md lists them
    Severity severity = Severity::Warning;
    // Whole sentences: what was seen, why it matters, and what to do.
    std::string evidence;
    std::string reason;
    std::string fix;

    Bytes family; // the one it concerns, if one
    std::string setting; // likewise: "VERSIONS", or a property of hbase-site.xml

    // The fix, where it can be applied with a click.
    std::optional<KeyRecipe> betterKey;
    std::optional<KeyRecipe> indexKey; // for a second table
    std::optional<SplitPlan> betterSplits;

    bool operator==(const Advice&) const = default;
};

} // namespace rowscope
