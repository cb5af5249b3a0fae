#pragma once

#include "connectors/native/cluster.h"
#include "engine/model/mutation.h"

#include <span>

namespace rowscope::native {

// A row on its way to a cluster.
struct RowWrite {
    const RowMutation* mutation = nullptr;
    std::uint64_t nonce = 0; // kept over all attempts
    Location region; // of the current attempt

    // An attempt sets one of these.
    std::optional<MutationResult> result;
    std::optional<CallError> failure;
};

// Sends rows of one server in one call, once, and sets each one's result or failure. A condition takes a single row.
void sendWrites(Cluster& cluster, std::span<RowWrite* const> rows, const Condition& condition, const Wait& wait);

} // namespace rowscope::native
