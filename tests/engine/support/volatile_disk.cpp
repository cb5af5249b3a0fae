#include "tests/engine/support/volatile_disk.h"

namespace rowscope {

void VolatileDisk::cutPower(const Path& store, const Path& copy, PowerLoss loss) const {
    for (const Path& entry : filesIn(store)) {
        if (!std::filesystem::is_directory(entry)) {
            writeFile(copy / entry.filename(), readFile(entry));
            continue;
        }
        std::vector<Path> names;
        if (loss == PowerLoss::Garbles)
            names = filesIn(entry);
        else if (m_syncedNames.contains(entry))
            names = m_syncedNames.at(entry);
        for (const Path& path : names) {
            Bytes bytes = m_syncedBytes.contains(path) ? m_syncedBytes.at(path) : Bytes();
            if (loss == PowerLoss::Garbles) bytes.resize(std::filesystem::file_size(path));
            writeFile(copy / entry.filename() / path.filename(), bytes);
        }
    }
}

void VolatileDisk::step(DiskStep step, const Path& path) {
    WatchedDisk::step(step, path);
    if (step == DiskStep::Sync) m_syncedBytes[path] = readFile(path);
    if (step == DiskStep::SyncDirectory) m_syncedNames[path] = filesIn(path);
}

} // namespace rowscope
