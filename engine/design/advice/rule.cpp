#include "engine/design/advice/rule.h"

#include <algorithm>

namespace rowscope {

std::vector<Advice> gravestFirst(const std::vector<Advice>& advice) {
    using enum Advice::Severity;
    std::vector<Advice> sorted;
    for (const Advice::Severity severity : {Fault, Warning, Note})
        std::ranges::copy_if(advice, std::back_inserter(sorted),
                             [severity](const Advice& each) { return each.severity == severity; });
    return sorted;
}

std::string_view nameOf(Advice::Severity severity) {
    if (severity == Advice::Severity::Fault) return "fault";
    return severity == Advice::Severity::Warning ? "warning" : "note";
}

} // namespace rowscope
