#pragma once

#include "engine/model/bytes.h"
#include "engine/model/error.h"

#include <filesystem>
#include <vector>

namespace rowscope {

// A file that is read several times and must give the same bytes each time. One thread at a time. It is open
// only while a block is read, so there may be thousands.
class InputFile {
public:
    // Throws unless the path leads to a regular file. Messages call it `name`.
    InputFile(const std::filesystem::path& path, const std::filesystem::path& name);

    const std::string& name() const { return m_name; }
    std::uint64_t size() const { return m_size; }

    // Blocks are first read in order; past the end they are empty. Throws Conflict for one that has changed since, so
    // a later pass never sees a byte that the first did not check.
    Bytes block(std::size_t index);
    // Throws Conflict if the file's size or time is not what it was when opened.
    void verifyUnchanged() const;

    template <typename... Args>
    [[noreturn]] void refuseLine(std::uint64_t line, fmt::format_string<Args...> format, Args&&... args) const {
        refuse("{}, line {}: {}", m_name, line, fmt::format(format, std::forward<Args>(args)...));
    }

private:
    [[noreturn]] void failChanged() const;

    std::filesystem::path m_path;
    std::string m_name;
    std::uint64_t m_size = 0;
    std::filesystem::file_time_type m_modified;
    std::vector<std::uint64_t> m_blockHashes; // 32 KB for each GB
};

} // namespace rowscope
