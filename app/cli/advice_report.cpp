#include "app/cli/advice_report.h"

#include "engine/design/advice/rule.h"
#include "engine/model/byte_text.h"
#include "engine/model/error.h"

#include <nlohmann/json.hpp>

namespace rowscope {

std::string adviceText(const std::vector<Advice>& advice) {
    std::string text;
    for (const Advice& each : advice) {
        text += fmt::format("  {} [{}] {}\n    Why: {}\n    Fix: {}\n", nameOf(each.severity), each.rule, each.evidence,
                            each.reason, each.fix);
    }
    return text;
}

nlohmann::ordered_json adviceJson(const std::vector<Advice>& advice) {
    auto list = nlohmann::ordered_json::array();
    for (const Advice& each : advice) {
        nlohmann::ordered_json& entry = list.emplace_back();
        entry["rule"] = each.rule;
        entry["severity"] = nameOf(each.severity);
        if (!each.family.empty()) entry["family"] = readableBytes(each.family);
        if (!each.setting.empty()) entry["setting"] = each.setting;
        entry["evidence"] = each.evidence;
        entry["reason"] = each.reason;
        entry["fix"] = each.fix;
    }
    return list;
}

} // namespace rowscope
