#pragma once

#include "engine/model/error.h"

#include <functional>
#include <optional>

namespace rowscope {

// One step of reaching a cluster.
struct CheckStep {
    enum class State { Running, Passed, Failed };

    std::string name; // "Resolve zk1", "ZooKeeper", "Master", "hbase:meta", "Region server rs1:16020"
    State state = State::Running;
    std::string detail; // what was found, or why it failed
};

// Hears of each step twice, as it starts and as it ends, on the thread that runs the check.
using CheckListener = std::function<void(const CheckStep&)>;

} // namespace rowscope
