#pragma once

#include "engine/catalog/records.h"
#include "engine/model/limits.h"

#include <deque>
#include <mutex>

namespace rowscope {

struct RowRequest;

// The rows of the latest requests to any table of a store, in memory only. Reads and writes are kept apart, so that a
// scan cannot push out the writes. Thread-safe.
class RequestLog {
public:
    // For reads, and again for writes.
    static constexpr std::size_t mostRows = 50'000;
    static constexpr std::size_t mostBytes = 4 * mebibyte;

    // Rows packed end to end, so that a page or a batch costs one lock and no allocation for each row.
    class Rows {
    public:
        void add(BytesView row) {
            m_bytes += row;
            m_ends.push_back(m_bytes.size());
        }
        std::size_t count() const { return m_ends.size(); }
        std::size_t byteSize() const { return m_bytes.size(); }
        BytesView operator[](std::size_t index) const;
        void keepWhatFits(); // the last ones

    private:
        Bytes m_bytes;
        std::vector<std::size_t> m_ends;
    };

    explicit RequestLog(Clock& clock) : m_clock(clock) {}

    void noteReads(TableId table, Rows rows) { note(m_reads, table, std::move(rows)); }
    void noteWrites(TableId table, Rows rows) { note(m_writes, table, std::move(rows)); }
    std::vector<RowRequest> requests(TableId table, const KeyRange& rows) const; // oldest first
    void forget(TableId table);

private:
    struct Batch {
        TableId table = 0;
        std::uint64_t number = 0; // orders batches of one millisecond
        Timestamp time = 0;
        Rows rows;
    };
    struct Ring {
        std::deque<Batch> batches;
        std::size_t rows = 0;
        std::size_t bytes = 0;

        void subtract(const Batch& batch);
    };

    void note(Ring& ring, TableId table, Rows rows);

    Clock& m_clock;
    mutable std::mutex m_mutex;
    std::uint64_t m_batchCount = 0;
    Ring m_reads;
    Ring m_writes;
};

} // namespace rowscope
