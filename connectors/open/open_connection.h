#pragma once

#include "connectors/connection.h"

#include <filesystem>

namespace rowscope {

// Where a connection leads.
struct Target {
    std::filesystem::path storeFolder; // absolute

    // Takes the path of a local store's folder. Empty for a bare word, which can only be a saved connection's name.
    // Throws for a kind of target that Rowscope cannot reach.
    static std::optional<Target> parse(std::string_view text);
    std::string text() const { return storeFolder.string(); }
};

enum class Access { ReadWrite, ReadOnly };

// Touches nothing until the first call. Two writes to one row never share a millisecond. `clock` must outlive the
// connection, and destroying the connection releases what it holds.
std::unique_ptr<Connection> openConnection(const Target& target, Access access, Clock& clock = systemClock());

} // namespace rowscope
