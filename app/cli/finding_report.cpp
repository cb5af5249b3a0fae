#include "app/cli/finding_report.h"

#include "app/tables/shell_text.h"
#include "engine/model/byte_text.h"

#include <nlohmann/json.hpp>

namespace rowscope {
namespace {

std::string_view nameOf(Finding::Kind kind) {
    switch (kind) {
    case Finding::Kind::HotRegion: return "hot-region";
    case Finding::Kind::HotRow: return "hot-row";
    case Finding::Kind::RisingKey: return "rising-key";
    case Finding::Kind::HotServer: return "hot-server";
    default: return "overloaded-server";
    }
}

struct NextStep {
    std::string_view name;
    std::string text;
};

NextStep nextStepOf(const Finding& finding) {
    switch (finding.action) {
    case Finding::Action::Examine: return {"examine", "Add --examine to run that scan."};
    case Finding::Action::Split:
        return {"split", fmt::format("In HBase's shell: {}",
                                     trimmed(splitCommand(finding.table, finding.regions.at(0).id, finding.key)))};
    case Finding::Action::Redesign: return {"redesign", "Compare other rowkeys with rowscope-cli design."};
    case Finding::Action::Move: {
        std::string text = "In HBase's shell:";
        for (const RegionInfo& region : finding.regions)
            text += fmt::format("\n    {}", trimmed(moveCommand(finding.table, region.id, finding.server)));
        return {"move", text};
    }
    case Finding::Action::Balance: return {"balance", "Run the balancer."};
    default: return {"none"};
    }
}

// The bytes are what other commands take.
std::string startText(const Bytes& start, const KeyText& keys) {
    const std::string decoded = keys.start(start);
    const std::string bytes = readableBytes(start);
    return start.empty() || decoded == bytes ? decoded : fmt::format("{} ({})", bytes, decoded);
}

} // namespace

std::string findingText(const Finding& finding, const KeyText& keys) {
    std::string text = finding.regions.empty() ? finding.title : finding.table.text() + ": " + finding.title;
    for (const RegionInfo& region : finding.regions)
        text += fmt::format("\n  Start key: {}, region {} on {}", startText(region.startKey, keys), region.id,
                            region.server);
    text += fmt::format("\n  {}\n", finding.evidence);
    if (const NextStep next = nextStepOf(finding); !next.text.empty()) text += fmt::format("  Next: {}\n", next.text);
    return text;
}

nlohmann::ordered_json findingJson(const Finding& finding, Timestamp time) {
    nlohmann::ordered_json entry{{"time", time}, {"kind", nameOf(finding.kind)}, {"title", finding.title}};
    if (!finding.regions.empty()) entry["table"] = finding.table.text();
    entry["regions"] = nlohmann::ordered_json::array();
    for (const RegionInfo& region : finding.regions) {
        entry["regions"].push_back({{"start_key", escapeBytes(region.startKey)},
                                    {"end_key", escapeBytes(region.endKey)},
                                    {"region", region.id},
                                    {"server", region.server}});
    }
    entry["evidence"] = finding.evidence;
    entry["action"] = nextStepOf(finding).name;
    if (finding.key) entry["key"] = escapeBytes(*finding.key);
    if (!finding.server.empty()) entry["to_server"] = finding.server;
    return entry;
}

} // namespace rowscope
