#include "engine/read/merging_cursor.h"

#include <algorithm>

namespace rowscope {
namespace {

bool comesFirst(const CellCursor* a, const CellCursor* b) {
    return compare(a->cell()->key, b->cell()->key) < 0;
}

class MergingCursor final : public CellCursor {
public:
    explicit MergingCursor(std::vector<std::unique_ptr<CellCursor>> sources) : m_sources(std::move(sources)) {}

    void next() override {
        m_queue.front()->next();
        requeueFront();
        showFront();
    }

    void seek(const CellKey& key) override {
        if (isBefore(key)) {
            // Going forward, the sources that are already past the key need not move.
            while (isBefore(key)) {
                m_queue.front()->seek(key);
                requeueFront();
            }
        } else {
            m_queue.clear();
            for (const auto& source : m_sources) {
                source->seek(key);
                if (source->cell()) m_queue.push_back(source.get());
            }
            std::ranges::sort(m_queue, comesFirst);
        }
        showFront();
    }

    std::optional<Bytes> rowBefore(BytesView limit) override {
        m_queue.clear();
        std::optional<Bytes> last;
        for (const auto& source : m_sources) {
            if (std::optional<Bytes> row = source->rowBefore(limit); row > last) last = std::move(row);
        }
        return last;
    }

private:
    bool isBefore(const CellKey& key) const {
        return !m_queue.empty() && compare(m_queue.front()->cell()->key, key) < 0;
    }

    // Sources are few, and the one that led tends to go on leading: one comparison then, where a heap needs two.
    void requeueFront() {
        if (!m_queue.front()->cell()) {
            m_queue.erase(m_queue.begin());
            return;
        }
        for (std::size_t i = 1; i < m_queue.size() && comesFirst(m_queue[i], m_queue[i - 1]); ++i)
            std::swap(m_queue[i], m_queue[i - 1]);
    }

    void showFront() { setCell(m_queue.empty() ? nullptr : m_queue.front()->cell()); }

    std::vector<std::unique_ptr<CellCursor>> m_sources;
    std::vector<CellCursor*> m_queue; // those that are on a cell, in the order of their cells
};

} // namespace

std::unique_ptr<CellCursor> mergeCursors(std::vector<std::unique_ptr<CellCursor>> sources) {
    if (sources.size() == 1) return std::move(sources.front());
    return std::make_unique<MergingCursor>(std::move(sources));
}

} // namespace rowscope
