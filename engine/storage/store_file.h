#pragma once

#include "engine/model/scan.h"
#include "engine/storage/file_pool.h"

#include <set>

namespace rowscope {

// An immutable file of one family's cells in key order. It is opened only when it is read. Thread-safe.
class StoreFile {
public:
    StoreFile(FilePool& pool, StoreFileInfo info) : m_pool(pool), m_info(std::move(info)) {}
    StoreFile(const StoreFile&) = delete;
    StoreFile& operator=(const StoreFile&) = delete;
    ~StoreFile() { m_pool.release(m_info.id, m_retired); }

    const StoreFileInfo& info() const { return m_info; }

    // A retired file leaves the disk when its last holder lets go, so a scan that is reading it can finish.
    void setRetired(bool retired) { m_retired = retired; }

    // False only if nothing here bears on those columns of the row. No qualifier means any.
    bool mayHold(BytesView row, const std::set<Bytes>& qualifiers) const;

    // False for a file that a region has from a split, with rows on both sides of it.
    bool liesWithin(const KeyRange& rows) const {
        return rows.contains(m_info.firstRow) && rows.contains(m_info.lastRow);
    }
    // To the nearest block. The shares of ranges that adjoin add up to the whole.
    std::uint64_t bytesWithin(const KeyRange& rows) const;

    std::shared_ptr<const IndexedFile> open() const { return m_pool.open(m_info); }
    std::shared_ptr<const Bytes> read(const IndexedFile& opened, FrameExtent extent, Caching caching) const {
        return m_pool.read(m_info.id, opened, extent, caching);
    }

private:
    std::uint64_t bytesBefore(BytesView row) const;

    FilePool& m_pool;
    StoreFileInfo m_info;
    std::atomic<bool> m_retired = false;
};

using StoreFiles = std::vector<std::shared_ptr<StoreFile>>;

// Keeps the file alive and open.
std::unique_ptr<CellCursor> openCursor(std::shared_ptr<const StoreFile> file, Caching caching);

} // namespace rowscope
