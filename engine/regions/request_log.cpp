#include "engine/regions/request_log.h"

#include "engine/model/load_report.h"

#include <algorithm>

namespace rowscope {

BytesView RequestLog::Rows::operator[](std::size_t index) const {
    const std::size_t start = index == 0 ? 0 : m_ends[index - 1];
    return BytesView(m_bytes).substr(start, m_ends[index] - start);
}

void RequestLog::Rows::keepWhatFits() {
    if (count() <= mostRows && byteSize() <= mostBytes) return;
    std::size_t first = std::max(count(), mostRows + 1) - mostRows;
    while (byteSize() - m_ends[first - 1] > mostBytes) ++first;
    Rows kept;
    for (std::size_t index = first; index < count(); ++index) kept.add((*this)[index]);
    *this = std::move(kept);
}

void RequestLog::Ring::subtract(const Batch& batch) {
    rows -= batch.rows.count();
    bytes -= batch.rows.byteSize();
}

void RequestLog::note(Ring& ring, TableId table, Rows rows) {
    if (rows.count() == 0) return;
    rows.keepWhatFits();
    const std::scoped_lock lock(m_mutex);
    ring.rows += rows.count();
    ring.bytes += rows.byteSize();
    ring.batches.push_back({table, ++m_batchCount, m_clock.now(), std::move(rows)});
    for (; ring.rows > mostRows || ring.bytes > mostBytes; ring.batches.pop_front())
        ring.subtract(ring.batches.front());
}

std::vector<RowRequest> RequestLog::requests(TableId table, const KeyRange& rows) const {
    std::vector<RowRequest> found;
    const std::scoped_lock lock(m_mutex);
    auto read = m_reads.batches.begin();
    auto write = m_writes.batches.begin();
    while (read != m_reads.batches.end() || write != m_writes.batches.end()) {
        const bool isWrite =
            read == m_reads.batches.end() || (write != m_writes.batches.end() && write->number < read->number);
        const Batch& batch = isWrite ? *write++ : *read++;
        for (std::size_t index = 0; batch.table == table && index < batch.rows.count(); ++index) {
            if (const BytesView row = batch.rows[index]; rows.contains(row))
                found.push_back({Bytes(row), batch.time, isWrite});
        }
    }
    return found;
}

void RequestLog::forget(TableId table) {
    const std::scoped_lock lock(m_mutex);
    for (Ring* ring : {&m_reads, &m_writes}) {
        std::erase_if(ring->batches, [&](const Batch& batch) {
            if (batch.table == table) ring->subtract(batch);
            return batch.table == table;
        });
    }
}

} // namespace rowscope
