#pragma once

#include "engine/model/clock.h"
#include "engine/model/limits.h"
#include "engine/storage/file_system.h"

namespace rowscope {

enum class Housekeeping {
    Background, // flushes, splits and compactions start by themselves
    Manual, // they wait for Store::keepHouse, for closing, or for a write that is over budget
    Never, // as Manual, but closing flushes nothing either: for those who only read
};

// What is pointed to must outlive the store.
struct StoreOptions {
    FileSystem* fileSystem = &systemFileSystem();
    Clock* clock = &systemClock();
    Housekeeping housekeeping = Housekeeping::Background;

    // Flushing starts at half of either budget, and at the whole of it writes wait.
    std::size_t memstoreBudget = 128 * mebibyte;
    std::uint64_t logBudget = 256 * mebibyte;
    // How much may stay unflushed on closing, to be replayed at the next start.
    std::size_t unflushedAtClose = 2 * mebibyte;

    std::size_t blockCacheBytes = 32 * mebibyte;
    std::size_t maxOpenFiles = 256;
    // How many rows and columns with nothing to show a scan passes before it returns a page all the same.
    std::size_t passedOverPerPage = 100'000;
};

} // namespace rowscope
