#pragma once

#include "connectors/connection.h"

#include <filesystem>

namespace rowscope {

struct StoreOptions;

// Whether the store may flush, split and compact unasked.
enum class Upkeep { Automatic, None };

// The store in `folder`, opened by the first call and again after an opening that failed. Until a change makes the
// store, it reads as an empty one and nothing is created. `clock` must outlive the connection.
std::unique_ptr<Connection> connectToLocalStore(std::filesystem::path folder, Upkeep upkeep, Clock& clock);

// The same with another disk or other budgets, for tests.
std::unique_ptr<Connection> connectToLocalStore(std::filesystem::path folder, const StoreOptions& options);

} // namespace rowscope
