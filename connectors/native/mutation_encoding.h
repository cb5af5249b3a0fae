#pragma once

#include "engine/model/mutation.h"

#include <client.pb.h>

namespace rowscope::native {

// Whether a write whose reply was lost may be sent again.
enum class Resend {
    Never,
    Anywhere, // every change names its timestamp, so a second time writes the very same cells
    SameServer, // that server knows the nonce, and no other does
};

Resend resendRule(const RowMutation& mutation, bool isGuarded);

// Whether it increments or appends.
bool computes(const Change& change);

// One of HBase's mutations holds one kind of change, with one TTL, so a row's may take several.
bool takesSeveralMutations(const RowMutation& mutation);

// Adds the row's mutations as actions numbered `index` and up, and the cells of its puts to `cellBlock`.
void addActions(const RowMutation& mutation, std::uint64_t nonce, std::uint32_t index, wire::MultiRequest::Group& group,
                Bytes& cellBlock);

// One cell is compared by the server; several take a filter, which no row without a cell passes.
wire::Condition toWire(BytesView row, const Condition& condition);

} // namespace rowscope::native
