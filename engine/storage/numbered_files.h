#pragma once

#include "engine/storage/file_system.h"

namespace rowscope {

// A folder of files named like 000012.log.
class NumberedFiles {
public:
    NumberedFiles(FileSystem& fileSystem, Path folder, std::string extension)
        : m_fileSystem(&fileSystem), m_folder(std::move(folder)), m_extension(std::move(extension)) {}

    FileSystem& fileSystem() const { return *m_fileSystem; }
    Path pathOf(std::uint64_t number) const;
    // Ascending. Files with any other kind of name are not ours, and are left out.
    std::vector<std::uint64_t> numbers() const;
    void syncNames() const { m_fileSystem->syncDirectory(m_folder); }
    // For a file that nothing needs. One that cannot be removed now is found again when the store next opens.
    bool tryRemove(std::uint64_t number) const noexcept;

private:
    FileSystem* m_fileSystem;
    Path m_folder;
    std::string m_extension;
};

} // namespace rowscope
