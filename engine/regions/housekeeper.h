#pragma once

#include "engine/regions/background_task.h"
#include "engine/regions/splitter.h"

namespace rowscope {

// Does the flushes, splits and compactions that nobody asked for. Flushes have a thread to themselves, so that a long
// compaction never holds one up, and with it the writers. Thread-safe.
class Housekeeper {
public:
    Housekeeper(Journal& journal, TableDirectory& tables, Flusher& flusher, Compactor& compactor, Splitter& splitter);

    // Each at most once, with no other call under way.
    void start();
    void stop();

    void noteFlushDue();
    void noteNewFiles(const TableRegion& place);
    // All that is due, on the caller's thread. Failures are kept with their tables, as they are in the background.
    void runOnce();

private:
    enum class Chore { Flush, Split, Compaction };
    using Tables = std::vector<std::shared_ptr<Table>>;

    void flushDueRegions(const StopToken& stop);
    void compactRegionsWithNewFiles(const StopToken& stop);
    void compactAllDue(const StopToken& stop);
    void splitAndCompactIfDue(const TableRegion& place, const StopToken& stop);
    void attempt(Chore chore, const Tables& affected, const std::function<void()>& work);

    Journal& m_journal;
    TableDirectory& m_tables;
    Flusher& m_flusher;
    Compactor& m_compactor;
    Splitter& m_splitter;

    std::mutex m_mutex;
    std::map<RegionId, TableRegion> m_withNewFiles;
    std::map<std::pair<Chore, TableId>, std::chrono::steady_clock::time_point> m_quietUntil;
    std::optional<BackgroundTask> m_compactions;
    std::optional<BackgroundTask> m_flushes;
};

} // namespace rowscope
