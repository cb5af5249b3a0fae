#include "app/monitor/load_snapshot.h"

#include <algorithm>

namespace rowscope {
namespace {

double amountOf(const RegionLoad& load, const Traffic& traffic, LoadMetric metric) {
    switch (metric) {
    case LoadMetric::Writes: return traffic.writeRate;
    case LoadMetric::Reads: return traffic.readRate;
    case LoadMetric::Size: return static_cast<double>(load.storeFileBytes + load.memstoreBytes);
    case LoadMetric::Memstore: return static_cast<double>(load.memstoreBytes);
    case LoadMetric::StoreFiles: return static_cast<double>(load.storeFileCount);
    }
    return 0;
}

} // namespace

Traffic& Traffic::operator+=(const Traffic& other) {
    reads += other.reads;
    writes += other.writes;
    readRate += other.readRate;
    writeRate += other.writeRate;
    return *this;
}

const WatchedRegion* TableLoad::regionHolding(BytesView key) const {
    auto region = std::ranges::upper_bound(regions, key, {}, [](const auto& each) { return BytesView(each.startKey); });
    while (region != regions.begin()) {
        --region;
        if (region->replica == 0 && (region->endKey.empty() || key < region->endKey)) return &*region;
    }
    return nullptr;
}

const WatchedRegion* TableLoad::find(const EncodedName& id) const {
    const auto found = std::ranges::find(regions, id, &WatchedRegion::id);
    return found == regions.end() ? nullptr : &*found;
}

const TableLoad* LoadSnapshot::find(const TableName& table) const {
    const auto found = std::ranges::find(tables, table, &TableLoad::name);
    return found == tables.end() ? nullptr : &*found;
}

std::optional<std::size_t> LoadSnapshot::serverIndex(std::string_view name) const {
    const auto found =
        std::ranges::lower_bound(servers, name, {}, [](const auto& each) { return BytesView(each.name); });
    if (found == servers.end() || found->name != name) return std::nullopt;
    return found - servers.begin();
}

double amountOf(const WatchedRegion& region, LoadMetric metric) {
    return amountOf(region, region.latest, metric);
}

double amountOf(const LoadTotals& totals, LoadMetric metric) {
    return amountOf(totals.load, totals.latest, metric);
}

} // namespace rowscope
