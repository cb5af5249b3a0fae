#pragma once

#include "engine/storage/block.h"
#include "engine/storage/store_file.h"

namespace rowscope {

// Writes one store file. Destroyed unfinished, it leaves nothing behind.
class StoreFileWriter {
public:
    StoreFileWriter(FilePool& pool, const FamilySettings& settings);
    StoreFileWriter(const StoreFileWriter&) = delete;
    StoreFileWriter& operator=(const StoreFileWriter&) = delete;
    ~StoreFileWriter();

    // In key order.
    void add(const StoredCell& cell);

    // Null if no cell was added. The file's bytes are synced and its name is not. It starts out retired, so that it
    // goes away again unless a catalog takes it.
    std::shared_ptr<StoreFile> finish(Timestamp now, bool fromMajorCompaction);

private:
    void noteKey(const CellKey& key);
    void endBlock();
    void endBloomFilter();
    FrameExtent addFrame(BytesView content, Codec codec);
    void writeOut();

    FilePool& m_pool;
    const std::size_t m_blockSize;
    const Codec m_codec;
    const BloomType m_bloom;

    StoreFileInfo m_info;
    Bytes m_lastQualifier;
    CellKey m_lastKey;
    BlockBuilder m_block;
    std::vector<std::uint64_t> m_bloomHashes;
    bool m_blocksAwaitFilter = false;
    StoreFileIndexBuilder m_index;
    Bytes m_unwritten;
    std::unique_ptr<WritableFile> m_file;
};

} // namespace rowscope
