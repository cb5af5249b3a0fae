#include "engine/regions/flusher.h"

#include "engine/regions/region_reading.h"
#include "engine/storage/store_file_writer.h"

namespace rowscope {

Flusher::Flusher(Journal& journal, TableDirectory& tables, FilePool& files, Clock& clock, Observer onFlushed)
    : m_journal(journal), m_tables(tables), m_files(files), m_clock(clock), m_onFlushed(std::move(onFlushed)) {}

void Flusher::flush(std::span<const TableRegion> regions, const Progress& progress, const StopToken& stop) {
    const auto turn = m_turnstile.enter(stop);
    flushInTurn(regions, progress, stop);
}

void Flusher::makeRoom(const StopToken& stop) {
    if (!m_journal.isOverBudget()) return;
    const auto turn = m_turnstile.enter(stop);
    m_journal.reclaim();
    if (m_journal.isOverBudget()) flushInTurn(m_journal.regionsDueForFlush(), {}, stop);
}

void Flusher::flushInTurn(std::span<const TableRegion> regions, const Progress& progress, const StopToken& stop) {
    constexpr std::size_t regionsPerCommit = 64;
    std::vector<RegionRewrite> written;
    report(progress, 0, regions.size());
    for (std::size_t done = 0; const TableRegion& place : regions) {
        if (std::optional<Rewrite> rewrite = writeFiles(place, stop)) written.push_back({place, std::move(*rewrite)});
        if (++done == regions.size() || written.size() == regionsPerCommit) {
            m_tables.commit(written);
            for (const RegionRewrite& each : written) m_onFlushed(each.place);
            written.clear();
        }
        report(progress, done, regions.size());
    }
    m_journal.reclaim();
}

// Empty if the region has nothing to flush.
std::optional<Rewrite> Flusher::writeFiles(const TableRegion& place, const StopToken& stop) {
    Region& region = *place.region;
    // With writers held off, the frozen memstores have exactly the region's unflushed cells up to the read point.
    Journal::Lock lock = m_journal.lock();
    if (!region.oldestSegmentNeeded()) return std::nullopt;
    region.freeze();
    RegionSnapshot snapshot = region.snapshot(m_journal.readPoint());
    const std::shared_ptr<const TableLayout> layout = place.table->layout();
    lock.unlock();

    Rewrite rewrite{.flushedThrough = snapshot.readPoint};
    const Timestamp now = m_clock.now();
    for (const Family& family : layout->families) {
        const FamilySources memstores{.frozen = std::move(snapshot.families[family.id].frozen)};
        if (memstores.frozen.empty()) continue;
        const auto reader = openRewriteReader(memstores, snapshot.readPoint, region.rows(),
                                              Visibility::forPartialRewrite(family.settings, now));
        StoreFileWriter writer(m_files, family.settings);
        while (reader->nextCell(stop)) writer.add(reader->storedCell());
        if (std::shared_ptr<StoreFile> file = writer.finish(now, false)) rewrite.added[family.id] = std::move(file);
    }
    return rewrite;
}

} // namespace rowscope
