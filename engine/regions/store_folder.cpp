#include "engine/regions/store_folder.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"
#include "engine/storage/encoding.h"

#include <algorithm>

namespace rowscope {
namespace {

constexpr std::string_view catalogName = "catalog.sqlite";
constexpr std::string_view lockName = "store.lock";
constexpr std::string_view logName = "log";
constexpr std::string_view filesName = "files";

NumberedFiles logIn(FileSystem& fileSystem, const Path& folder) {
    return {fileSystem, folder / logName, ".log"};
}

NumberedFiles storeFilesIn(FileSystem& fileSystem, const Path& folder) {
    return {fileSystem, folder / filesName, ".cells"};
}

bool holdsDataIn(FileSystem& fileSystem, const Path& folder) {
    return !logIn(fileSystem, folder).numbers().empty() || !storeFilesIn(fileSystem, folder).numbers().empty();
}

} // namespace

bool StoreFolder::holdsStore(FileSystem& fileSystem, const Path& path) {
    std::vector<std::string> names = fileSystem.list(path);
    if (std::ranges::find(names, catalogName) != names.end()) return true;
    const bool hasLock = std::erase(names, lockName) > 0;
    if (names.empty()) return false;
    if (hasLock && holdsDataIn(fileSystem, path))
        failDamaged("The store " + path.string(), fmt::format("its {} is missing", catalogName));
    refuse(
        "{} is not a Rowscope store: it has no {}, and holds other things, such as {}. Choose a new or empty folder.",
        path.string(), catalogName, quote(std::ranges::min(names)));
}

StoreFolder::StoreFolder(FileSystem& fileSystem, Path path) : m_fileSystem(fileSystem), m_path(std::move(path)) {
    if (!holdsStore(fileSystem, m_path)) fileSystem.createDirectories(m_path);
    m_lock = fileSystem.lock(m_path / lockName);
}

Path StoreFolder::catalog() const {
    return m_path / catalogName;
}

NumberedFiles StoreFolder::log() const {
    return logIn(m_fileSystem, m_path);
}

NumberedFiles StoreFolder::storeFiles() const {
    return storeFilesIn(m_fileSystem, m_path);
}

bool StoreFolder::holdsData() const {
    return holdsDataIn(m_fileSystem, m_path);
}

void StoreFolder::makeDataFolders() const {
    for (const std::string_view name : {logName, filesName}) m_fileSystem.createDirectories(m_path / name);
}

} // namespace rowscope
