#pragma once

#include "app/monitor/load_snapshot.h"

#include <filesystem>
#include <memory>

namespace rowscope {

// The load of one target's tables over the last five weeks, in SQLite. Thread-safe, and several processes may record
// at once. It touches no file until it is used.
class LoadHistory {
public:
    LoadHistory(const std::filesystem::path& workspaceFolder, const std::string& target);
    ~LoadHistory();

    // Also thins what has aged.
    void record(const LoadSnapshot& snapshot);

private:
    class File;

    std::unique_ptr<File> m_file;
};

} // namespace rowscope
