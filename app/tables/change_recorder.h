#pragma once

#include "connectors/connection.h"

namespace rowscope {

// One changing call, or all the batches of one piece of work.
struct RecordedChange {
    std::uint64_t id = 0; // unique in the process; a record with the id of an earlier one replaces it
    Timestamp time = 0; // when the call ended
    std::string commands; // a line each; what is too long to keep is a comment that says so
    Outcome outcome = Outcome::Applied;
    std::string problem; // unless it was applied
};

// Told on the thread that made the call.
using ChangeListener = std::function<void(RecordedChange)>;

// Reports every changing call as shell commands, whether or not it succeeds. Batches to one table under one stop token
// are one record. `clock` must outlive the connection.
std::unique_ptr<Connection> withRecordedChanges(std::unique_ptr<Connection> inner, Clock& clock,
                                                ChangeListener listener);

// As part of a script that makes only the changes that are known to have been applied.
std::string scriptOf(const RecordedChange& change, std::string_view connection, std::string_view time);

} // namespace rowscope
