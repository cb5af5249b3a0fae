#include "app/monitor/investigator.h"

#include "app/monitor/finding_rules.h"
#include "app/monitor/write_scan.h"

#include <algorithm>
#include <utility>

namespace rowscope {
namespace {

using namespace finding_rules;

constexpr Timestamp lifeOfScan = 300'000;
constexpr Timestamp shortestCount = 5000;
constexpr std::size_t mostScans = 4;
constexpr std::size_t longestTrail = 16;
constexpr double trailShare = 0.75;
constexpr double leastTrailRate = 10;
constexpr double filesWorthAsking = 4;

void extend(std::vector<KeyRange>& trail, const TableLoad& table) {
    const double least = std::max(leastTrailRate, trailShare * table.totals.latest.writeRate);
    const auto busiest =
        std::ranges::find_if(table.regions, [least](const auto& each) { return each.latest.writeRate >= least; });
    if (busiest == table.regions.end()) return;
    KeyRange rows{busiest->startKey, busiest->endKey};
    if (!trail.empty() && trail.back() == rows) return;
    if (trail.size() == longestTrail) trail.erase(trail.begin());
    trail.push_back(std::move(rows));
}

// The next load on a region that has gone quiet may have another cause.
bool isOutdated(const RowEvidence& scan, const LoadSnapshot& snapshot, const TableLoad& table) {
    const WatchedRegion* region = table.regionHolding(scan.rows.start);
    if (!region || region->endKey != scan.rows.end || snapshot.to - scan.takenAt > lifeOfScan) return true;
    const bool isQuiet = region->hasTraffic && region->recent.writes == 0;
    return scan.expectedWrites > 0 ? isQuiet : region->recent.writes > 0 && scan.requests.empty();
}

} // namespace

std::optional<RowEvidence> countedRequests(Connection& connection, const LoadSnapshot& snapshot, const TableName& table,
                                           const WatchedRegion& region, const StopToken& stop) {
    KeyRange rows{region.startKey, region.endKey};
    std::optional<std::vector<RowRequest>> requests = connection.recentRequests(table, rows, stop);
    if (!requests) return std::nullopt;
    const Timestamp since = region.reportedAt - std::max(snapshot.to - snapshot.recentFrom, shortestCount);
    std::erase_if(*requests, [since](const RowRequest& each) { return each.time < since; });
    return RowEvidence{std::move(rows), std::move(*requests), snapshot.to};
}

void Investigator::setRecipe(const std::optional<KeyRecipe>& recipe, TimeStyle style) {
    const std::scoped_lock lock(m_mutex);
    m_clues.recipe = recipe;
    m_clues.keys = KeyText(recipe, style);
}

void Investigator::setSchema(const TableSchema& schema) {
    const std::scoped_lock lock(m_mutex);
    m_clues.schema = schema;
}

std::vector<Finding> Investigator::update(Connection& connection, const LoadSnapshot& snapshot, const StopToken& stop) {
    const TableLoad* table = snapshot.find(m_table);
    if (!table) return {};
    std::vector<EncodedName> suspects = suspectsIn(snapshot, *table);

    std::unique_lock lock(m_mutex);
    if (snapshot.to != m_sampledAt) {
        if (m_sampledAt != 0) m_clues.suspects = m_suspects;
        m_suspects = std::move(suspects);
        m_sampledAt = snapshot.to;
        extend(m_clues.trail, *table);
    }
    std::erase_if(m_clues.evidence, [&](const auto& scan) { return isOutdated(*scan, snapshot, *table); });
    TableClues clues = m_clues;
    lock.unlock();

    const auto hasManyFiles = [](const WatchedRegion& region) { return filesPerStore(region) >= filesWorthAsking; };
    if (!clues.schema && std::ranges::any_of(table->regions, hasManyFiles)) {
        try {
            clues.schema = connection.describe(m_table, stop);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::Denied && error.kind() != ErrorKind::NotFound) throw;
            clues.schema = TableSchema{m_table}; // HBase's defaults stand in, and the finding says so
        }
        setSchema(*clues.schema);
    }
    for (const LoadMetric metric : {LoadMetric::Writes, LoadMetric::Reads}) {
        for (const WatchedRegion* region : hotRegions(snapshot, *table, metric, clues.standing)) {
            if (std::optional<RowEvidence> counted = countedRequests(connection, snapshot, m_table, *region, stop))
                clues.evidence.push_back(std::make_shared<const RowEvidence>(std::move(*counted)));
        }
    }
    std::vector<Finding> findings = findingsOnTable(snapshot, *table, clues);
    lock.lock();
    m_clues.standing = findings;
    return findings;
}

std::shared_ptr<const RowEvidence> Investigator::examine(Connection& connection, const LoadSnapshot& snapshot,
                                                         const EncodedName& region, const Progress& progress,
                                                         const StopToken& stop) {
    const TableLoad* table = snapshot.find(m_table);
    const WatchedRegion* found = table ? table->find(region) : nullptr;
    if (!found) {
        fail(ErrorKind::NotFound, "{} no longer has the region {}. It may have been split or merged.", m_table.text(),
             region);
    }
    if (std::optional<RowEvidence> counted = countedRequests(connection, snapshot, m_table, *found, stop))
        return std::make_shared<const RowEvidence>(std::move(*counted));

    const auto scan = std::make_shared<RowEvidence>(scanRecentWrites(connection, m_table, *found, {}, progress, stop));
    scan->takenAt = snapshot.to;
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_clues.evidence, [&](const auto& each) { return each->rows == scan->rows; });
    m_clues.evidence.insert(m_clues.evidence.begin(), scan);
    m_clues.evidence.resize(std::min(m_clues.evidence.size(), mostScans));
    return scan;
}

std::shared_ptr<const RowEvidence> Investigator::scanOf(const KeyRange& rows) {
    const std::scoped_lock lock(m_mutex);
    const auto found = std::ranges::find(m_clues.evidence, rows, &RowEvidence::rows);
    return found == m_clues.evidence.end() ? nullptr : *found;
}

} // namespace rowscope
