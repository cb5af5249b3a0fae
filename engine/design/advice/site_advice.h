#pragma once

#include "engine/design/advice/rule.h"

#include <functional>

namespace rowscope {

// What a region server runs on, which its settings do not say.
struct ServerHardware {
    std::uint64_t cores = 8;
    std::uint64_t disks = 4;
};

struct SiteFacts {
    // What an hbase-site.xml sets a property to. Empty if it does not, and HBase 2.6's default is then judged.
    std::function<std::string(const std::string& property)> valueOf;
    ServerHardware server;
};

// docs/advice.md describes each.
std::span<const Rule<SiteFacts>> siteRules();

inline std::vector<Advice> adviceOn(const SiteFacts& facts) {
    return applyRules(siteRules(), facts);
}

} // namespace rowscope
