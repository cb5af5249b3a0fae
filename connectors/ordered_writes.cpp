#include "connectors/ordered_writes.h"

#include "connectors/connection_decorator.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <unordered_set>

namespace rowscope {
namespace {

// Hashes of table and rowkey. Two that collide cost only a needless wait.
using RowSet = std::unordered_set<std::uint64_t>;

bool overlap(const RowSet& a, const RowSet& b) {
    const bool aIsSmaller = a.size() < b.size();
    const RowSet& larger = aIsSmaller ? b : a;
    return std::ranges::any_of(aIsSmaller ? a : b, [&larger](std::uint64_t row) { return larger.contains(row); });
}

// The rows that are being written, and those whose write has just ended. A write is stamped at some time before it
// ends, so one that starts in a later millisecond of the stamping clock is stamped later. Another machine's
// milliseconds begin at other moments than ours, and only our next but one is sure to be later there.
class BusyRows {
public:
    BusyRows(Clock& clock, StampedBy stamper) : m_clock(clock), m_ticks(stamper == StampedBy::ThisClock ? 1 : 2) {}

    // Waits until all of the rows are free.
    void claim(const RowSet& rows, const StopToken& stop) {
        const auto meets = [&rows](const RowSet* other) { return overlap(rows, *other); };
        std::unique_lock lock(m_mutex);
        for (;;) {
            m_released.wait(lock, stop, [&] { return std::ranges::none_of(m_inFlight, meets); });
            throwIfStopped(stop);
            const Timestamp now = forgetOlder();
            if (std::ranges::none_of(m_recent, [&](const auto& each) { return meets(&each.second); })) break;
            lock.unlock();
            m_clock.waitOut(now);
            lock.lock();
        }
        m_inFlight.push_back(&rows);
    }

    void release(RowSet& rows) {
        const std::scoped_lock lock(m_mutex);
        std::erase(m_inFlight, &rows);
        RowSet& recent = m_recent[forgetOlder()];
        if (recent.empty()) recent.swap(rows);
        recent.merge(rows);
        m_released.notify_all();
    }

private:
    // Gives the time.
    Timestamp forgetOlder() {
        const Timestamp now = m_clock.now();
        std::erase_if(m_recent, [&](const auto& each) { return each.first > now || each.first <= now - m_ticks; });
        return now;
    }

    Clock& m_clock;
    int m_ticks;
    std::mutex m_mutex;
    std::condition_variable_any m_released;
    std::vector<const RowSet*> m_inFlight;
    std::map<Timestamp, RowSet> m_recent; // by when their write ended
};

class Claim {
public:
    Claim(BusyRows& busy, RowSet rows, const StopToken& stop) : m_busy(busy), m_rows(std::move(rows)) {
        m_busy.claim(m_rows, stop);
    }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() { m_busy.release(m_rows); }

private:
    BusyRows& m_busy;
    RowSet m_rows;
};

// The rows of the batch up to the first that repeats.
RowSet leadingDistinctRows(const TableName& table, std::span<const RowMutation> batch) {
    const std::uint64_t seed = hashBytes(table.text());
    RowSet rows;
    for (const RowMutation& mutation : batch) {
        if (!rows.insert(hashBytes(mutation.row, seed)).second) break;
    }
    return rows;
}

class OrderedWrites final : public ConnectionDecorator {
public:
    OrderedWrites(std::unique_ptr<Connection> inner, Clock& clock, StampedBy stamper)
        : ConnectionDecorator(std::move(inner)), m_busy(clock, stamper) {}

    MutationResult mutate(const TableName& table, const RowMutation& mutation, const Condition& condition,
                          const StopToken& stop) override {
        const Claim claim(m_busy, leadingDistinctRows(table, {&mutation, 1}), stop);
        return ConnectionDecorator::mutate(table, mutation, condition, stop);
    }

    std::vector<RowOutcome> mutateRows(const TableName& table, std::span<const RowMutation> rows,
                                       const StopToken& stop) override {
        std::vector<RowOutcome> outcomes = writeDistinctRows(table, rows, stop);
        try {
            while (outcomes.size() < rows.size()) {
                std::ranges::move(writeDistinctRows(table, rows.subspan(outcomes.size()), stop),
                                  std::back_inserter(outcomes));
            }
        } catch (const Error& error) {
            outcomes.resize(rows.size(), {error}); // throwing would hide that the earlier parts were written
        }
        return outcomes;
    }

private:
    std::vector<RowOutcome> writeDistinctRows(const TableName& table, std::span<const RowMutation> rows,
                                              const StopToken& stop) {
        RowSet distinct = leadingDistinctRows(table, rows);
        const std::span<const RowMutation> part = rows.first(distinct.size());
        const Claim claim(m_busy, std::move(distinct), stop);
        return ConnectionDecorator::mutateRows(table, part, stop);
    }

    BusyRows m_busy;
};

} // namespace

std::unique_ptr<Connection> withOrderedWrites(std::unique_ptr<Connection> inner, Clock& clock, StampedBy stamper) {
    return std::make_unique<OrderedWrites>(std::move(inner), clock, stamper);
}

} // namespace rowscope
