#pragma once

#include "connectors/connection.h"

namespace rowscope {

enum class StampedBy { ThisClock, AnotherClock };

// Keeps two writes to one row out of the same millisecond, in which the second would replace the first, or be hidden
// by it if that was a delete. The second waits; a batch that repeats a row is sent in parts. `clock` must outlive it.
std::unique_ptr<Connection> withOrderedWrites(std::unique_ptr<Connection> inner, Clock& clock, StampedBy stamper);

} // namespace rowscope
