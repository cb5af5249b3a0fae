#pragma once

#include "engine/model/progress.h"
#include "engine/regions/journal.h"
#include "engine/regions/turnstile.h"

namespace rowscope {

// Writes memstores out as store files, one flush at a time. A flush that fails or is stopped loses nothing: the cells
// stay in memory and in the log. Thread-safe.
class Flusher {
public:
    using Observer = std::function<void(const TableRegion&)>;

    // `onFlushed` is told of each region that has gained files.
    Flusher(Journal& journal, TableDirectory& tables, FilePool& files, Clock& clock, Observer onFlushed);

    void flush(std::span<const TableRegion> regions, const Progress& progress, const StopToken& stop);
    // Makes a writer wait, and lend a hand, while the memstores or the log are over their budget.
    void makeRoom(const StopToken& stop);

private:
    void flushInTurn(std::span<const TableRegion> regions, const Progress& progress, const StopToken& stop);
    std::optional<Rewrite> writeFiles(const TableRegion& place, const StopToken& stop);

    Journal& m_journal;
    TableDirectory& m_tables;
    FilePool& m_files;
    Clock& m_clock;
    Observer m_onFlushed;
    Turnstile m_turnstile;
};

} // namespace rowscope
