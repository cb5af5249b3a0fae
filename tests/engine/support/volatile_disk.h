#pragma once

#include "tests/engine/support/watched_disk.h"

#include <map>

namespace rowscope {

// What a power cut does to that which was not synced.
enum class PowerLoss {
    Everything, // new bytes and new names are gone, and removed names are back
    Garbles, // names and sizes are as they were set, but new bytes read as zeros
};

// Remembers what has been synced in a store that it has watched from the start. One thread at a time.
class VolatileDisk final : public WatchedDisk {
public:
    // Makes `copy` what `store` would be if the power were cut now. SQLite does its own I/O, and between two steps of
    // this disk it has nothing unsynced, so the catalog is copied as it is.
    void cutPower(const Path& store, const Path& copy, PowerLoss loss) const;

protected:
    void step(DiskStep step, const Path& path) override;

private:
    std::map<Path, Bytes> m_syncedBytes;
    std::map<Path, std::vector<Path>> m_syncedNames;
};

} // namespace rowscope
