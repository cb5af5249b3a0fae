#include "app/monitor/load_tracker.h"

#include <algorithm>
#include <unordered_map>

namespace rowscope {
namespace {

constexpr Timestamp longestInterval = 60'000;
constexpr Timestamp longestSilence = 10'000; // for so long, a server's last rates stand
constexpr int fewSamples = 4;

struct Counts {
    std::uint64_t reads = 0;
    std::uint64_t writes = 0;
    Timestamp span = 0;
    bool isPartial = false; // the counters began within the span, so its rates are too low

    Counts& operator+=(const Counts& other) {
        reads += other.reads;
        writes += other.writes;
        span += other.span;
        return *this;
    }

    Traffic traffic() const {
        const double perSecond = span > 0 ? 1000 / static_cast<double>(span) : 0;
        return {reads, writes, static_cast<double>(reads) * perSecond, static_cast<double>(writes) * perSecond};
    }

    bool any() const { return reads + writes > 0; }
};

// The process that keeps a region's counters.
struct Keeper {
    std::uint64_t identity = 0;
    Timestamp span = 0; // since its report before
};

struct RegionMemory {
    std::uint64_t lastSample = 0; // that listed it
    bool startsAtZero = false; // it was made while we watched, so its first report is all new
    std::uint64_t keeper = 0;
    Timestamp reportedAt = 0;
    Timestamp heardAt = 0; // by our clock
    std::uint64_t reads = 0;
    std::uint64_t writes = 0;

    std::array<Counts, fewSamples> lastFew; // newest first
    Counts all;
    int samples = 0;
    int busySamples = 0;

    // None if there is nothing to compare with.
    std::optional<Counts> advance(const RegionReport& region, const Keeper& by) {
        std::optional<Counts> counts;
        if (reportedAt != 0 && by.identity == keeper && region.readRequests >= reads &&
            region.writeRequests >= writes) {
            counts = Counts{region.readRequests - reads, region.writeRequests - writes,
                            std::max<Timestamp>(region.reportedAt - reportedAt, 0)};
        } else if (reportedAt != 0 || startsAtZero) {
            counts = Counts{region.readRequests, region.writeRequests, by.span, true};
        }
        keeper = by.identity;
        reportedAt = region.reportedAt;
        reads = region.readRequests;
        writes = region.writeRequests;
        return counts;
    }

    void keep(const Counts& counts, Timestamp now) {
        all += counts;
        if (counts.span == 0) { // the same report again, or one within the same millisecond
            lastFew.front() += counts;
            return;
        }
        if (lastFew.front().isPartial) {
            --samples;
            busySamples -= lastFew.front().any() ? 1 : 0;
        } else {
            std::ranges::rotate(lastFew, lastFew.end() - 1);
        }
        lastFew.front() = counts;
        heardAt = now;
        ++samples;
        busySamples += counts.any() ? 1 : 0;
    }

    void describeRecent(WatchedRegion& region, LoadTracker::Recent recent) const {
        if (recent == LoadTracker::Recent::SinceStart) {
            region.recent = all.traffic();
            region.recentSamples = samples;
            region.busySamples = busySamples;
            return;
        }
        Counts sum;
        for (const Counts& counts : lastFew) sum += counts;
        region.recent = sum.traffic();
        region.recentSamples = std::min(samples, fewSamples);
        region.busySamples = static_cast<int>(std::ranges::count_if(lastFew, &Counts::any));
    }
};

void addTo(LoadTotals& totals, const WatchedRegion& region) {
    totals.load += region;
    totals.latest += region.latest;
    totals.recent += region.recent;
    ++totals.regionCount;
}

// A replica reads the files of its primary.
void addReplicaTo(LoadTotals& totals, const WatchedRegion& region) {
    totals.load.readRequests += region.readRequests;
    totals.latest += region.latest;
    totals.recent += region.recent;
}

void findHolesAndOverlaps(TableLoad& table) {
    BytesView reach; // the primaries so far cover the keys before it
    bool reachesEnd = false;
    for (const WatchedRegion& region : table.regions) {
        if (region.replica != 0) continue;
        if (reachesEnd) {
            table.overlaps.push_back({region.startKey, region.endKey});
            continue;
        }
        if (region.startKey > reach) table.holes.push_back({Bytes(reach), region.startKey});
        if (region.startKey < reach)
            table.overlaps.push_back(KeyRange{region.startKey, region.endKey}.within({{}, Bytes(reach)}));
        reachesEnd = region.endKey.empty();
        reach = std::max<BytesView>(reach, region.endKey);
    }
    if (!reachesEnd) table.holes.push_back({Bytes(reach), {}});
}

} // namespace

struct LoadTracker::Memory {
    std::uint64_t sample = 0;
    Timestamp startedAt = 0;
    std::vector<Timestamp> times; // of the samples that `recent` spans
    std::vector<ServerReport> servers;
    std::unordered_map<EncodedName, RegionMemory> regions;

    std::vector<Keeper> keepersOf(const LoadReport& report, Timestamp elapsed) const {
        std::vector<Keeper> keepers;
        keepers.reserve(report.servers.size());
        for (const ServerReport& server : report.servers) {
            const auto before = std::ranges::lower_bound(servers, server.name, {}, &ServerReport::name);
            const bool hasAdvanced = before != servers.end() && before->name == server.name &&
                                     before->reportedAt != 0 && before->startedAt == server.startedAt &&
                                     server.reportedAt > before->reportedAt;
            keepers.push_back({hashBytes(server.name) + static_cast<std::uint64_t>(server.startedAt),
                               hasAdvanced ? server.reportedAt - before->reportedAt : elapsed});
        }
        return keepers;
    }

    void watch(WatchedRegion& region, const std::optional<Keeper>& keeper, Timestamp now, Recent recent) {
        const auto [place, isNew] = regions.try_emplace(region.id);
        RegionMemory& memory = place->second;
        // An old region that turns up, as after a master's restart, has been counting for longer than we know.
        const bool isYoung = region.createdAt == 0 || region.reportedAt - region.createdAt < 2 * longestInterval;
        if (isNew) memory.startsAtZero = sample > 1;
        memory.startsAtZero = memory.startsAtZero && isYoung;
        memory.lastSample = sample;
        if (region.reportedAt == 0 || !keeper) return;

        const std::optional<Counts> counts = memory.advance(region, *keeper);
        if (!counts) return;
        memory.keep(*counts, now);
        region.latest = {counts->reads, counts->writes};
        region.hasTraffic = memory.samples > 0 && now - memory.heardAt <= longestSilence;
        if (!region.hasTraffic) return;
        const Traffic last = memory.lastFew.front().traffic();
        region.latest.readRate = last.readRate;
        region.latest.writeRate = last.writeRate;
        memory.describeRecent(region, recent);
    }
};

LoadTracker::LoadTracker(Recent recent) : m_recent(recent), m_memory(std::make_unique<Memory>()) {}

LoadTracker::~LoadTracker() = default;

LoadSnapshot LoadTracker::add(LoadReport report, Timestamp now) {
    Memory& memory = *m_memory;
    if (memory.sample > 0 && (now < memory.times.back() || now - memory.times.back() > longestInterval)) noteGap();
    if (++memory.sample == 1) memory.startedAt = now;
    const Timestamp from = memory.times.empty() ? now : memory.times.back();
    if (memory.times.size() > fewSamples) memory.times.erase(memory.times.begin());
    memory.times.push_back(now);

    LoadSnapshot snapshot{from, now, m_recent == Recent::SinceStart ? memory.startedAt : memory.times.front(),
                          report.cluster};
    const std::vector<Keeper> keepers = memory.keepersOf(report, now - from);
    snapshot.servers.reserve(report.servers.size());
    for (const ServerReport& server : report.servers) snapshot.servers.push_back({server});
    snapshot.tables.reserve(report.tables.size());
    for (TableReport& reported : report.tables) {
        TableLoad& table = snapshot.tables.emplace_back(TableLoad{reported.name});
        table.regions.reserve(reported.regions.size());
        for (RegionReport& each : reported.regions) {
            WatchedRegion& region = table.regions.emplace_back(WatchedRegion{std::move(each)});
            const std::optional<std::size_t> server = snapshot.serverIndex(region.server);
            memory.watch(region, server ? std::optional(keepers[*server]) : std::nullopt, now, m_recent);
            (region.replica == 0 ? addTo : addReplicaTo)(table.totals, region);
            if (server) addTo(snapshot.servers[*server].totals, region);
        }
        findHolesAndOverlaps(table);
    }
    std::erase_if(memory.regions, [&](const auto& each) { return each.second.lastSample != memory.sample; });
    memory.servers = std::move(report.servers);
    return snapshot;
}

void LoadTracker::noteGap() {
    *m_memory = {};
}

} // namespace rowscope
