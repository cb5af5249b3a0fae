#pragma once

#include "engine/design/row_layout.h"
#include "engine/design/sample.h"

namespace rowscope {

// Many short byte strings in one block.
class PackedBytes {
public:
    void reserve(std::size_t count, std::size_t bytes) {
        m_ends.reserve(count + 1);
        m_bytes.reserve(bytes);
    }
    // What is appended to this becomes an entry at the next close().
    Bytes& open() { return m_bytes; }
    void close() { m_ends.push_back(m_bytes.size()); }
    void closeEmpty() {
        m_bytes.resize(m_ends.back());
        close();
    }

    std::size_t size() const { return m_ends.size() - 1; }
    std::size_t totalBytes() const { return m_bytes.size(); }
    BytesView operator[](std::size_t i) const { return {m_bytes.data() + m_ends[i], m_ends[i + 1] - m_ends[i]}; }

private:
    Bytes m_bytes;
    std::vector<std::size_t> m_ends{0};
};

// The rows that a sample makes under one recipe. It never changes, so threads share it.
struct SampleKeys {
    KeyRecipe recipe; // with each column spelled as its field is
    std::optional<KeyRecipe> qualifier;
    PackedBytes keys; // of each record; empty for one that gets no key
    std::vector<std::uint32_t> records; // those with a key, by key, then by qualifier, then by arrival
    std::vector<std::uint32_t> rowStarts; // where each row begins in `records`, and then its size
    std::vector<bool> isOverwritten; // for each of `records`: a later one has its key and qualifier

    std::size_t overwritten = 0;
    std::size_t keyless = 0; // records with a value that the recipe cannot hold
    std::string whyKeyless; // of the first such
    std::size_t shortest = 0; // key, in bytes
    std::size_t longest = 0;

    // Throws if a recipe names a field that the sample lacks.
    static SampleKeys of(const Sample& sample, const KeyRecipe& key, const std::optional<KeyRecipe>& qualifier,
                         const StopToken& stop);

    // Rows are distinct keys, numbered in stored order.
    std::size_t rowCount() const { return rowStarts.empty() ? 0 : rowStarts.size() - 1; }
    BytesView rowKey(std::size_t row) const { return keys[records[rowStarts[row]]]; }
    std::span<const std::uint32_t> recordsOf(std::size_t row) const {
        return std::span(records).subspan(rowStarts[row], rowStarts[row + 1] - rowStarts[row]);
    }
    std::size_t rowsBefore(BytesView key) const;
};

// The bytes of each part of a record's key. The record must have one.
std::vector<Bytes> keyPartsOf(const Sample& sample, const KeyRecipe& recipe, std::size_t record);

} // namespace rowscope
