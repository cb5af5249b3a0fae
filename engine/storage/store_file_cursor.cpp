#include "engine/storage/block.h"
#include "engine/storage/store_file.h"

namespace rowscope {
namespace {

class StoreFileCursor final : public CellCursor {
public:
    StoreFileCursor(std::shared_ptr<const StoreFile> file, Caching caching)
        : m_file(std::move(file)), m_opened(m_file->open()), m_caching(caching) {}

    void next() override {
        if (m_reader.next()) return;
        show(enterBlock(m_blockNumber + 1) && m_reader.next());
    }

    void seek(const CellKey& key) override { show(enterBlock(m_opened->blockFor(key)) && m_reader.seek(key)); }

    std::optional<Bytes> rowBefore(BytesView limit) override {
        const StoreFileInfo& info = m_file->info();
        if (limit.empty() || limit > info.lastRow) return info.lastRow;
        if (limit <= info.firstRow) return std::nullopt;
        const CellKey key{limit};
        enterBlock(m_opened->blockFor(key));
        if (const std::optional<BytesView> row = m_reader.rowBefore(key)) return Bytes(*row);
        return Bytes(m_opened->blocks()[m_blockNumber - 1].lastKey.row);
    }

private:
    bool enterBlock(std::size_t number) {
        if (number >= m_opened->blocks().size()) return false;
        if (!m_block || number != m_blockNumber) {
            m_block = m_file->read(*m_opened, m_opened->blocks()[number].extent, m_caching);
            m_blockNumber = number;
        }
        m_reader = BlockReader(*m_block);
        return true;
    }

    void show(bool found) { setCell(found ? &m_reader.cell() : nullptr); }

    std::shared_ptr<const StoreFile> m_file;
    std::shared_ptr<const IndexedFile> m_opened;
    Caching m_caching;
    std::shared_ptr<const Bytes> m_block;
    std::size_t m_blockNumber = 0;
    BlockReader m_reader;
};

} // namespace

std::unique_ptr<CellCursor> openCursor(std::shared_ptr<const StoreFile> file, Caching caching) {
    return std::make_unique<StoreFileCursor>(std::move(file), caching);
}

} // namespace rowscope
