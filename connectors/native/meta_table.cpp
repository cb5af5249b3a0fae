#include "connectors/native/meta_table.h"

#include "connectors/native/cluster_scanner.h"
#include "engine/model/byte_text.h"
#include "engine/model/meta_record.h"
#include "engine/model/schema_rules.h"

#include <common.pb.h>

#include <algorithm>

namespace rowscope::native {
namespace {

constexpr BytesView metaRegionName = "hbase:meta,,1";

// Sorts after the row of the region that `key` asks for, and before the row of the next.
Bytes rowAfterRegion(const TableName& table, BytesView key, Side side) {
    const std::string name = table.text();
    if (side == Side::Before && key.empty()) return name + '\0';
    // No region starts at a key too long for its name, so cutting the key finds the same one.
    const BytesView kept = key.substr(0, maxRowKeyBytes - name.size() - 3);
    const bool takesEqualStart = side == Side::Holding || kept.size() < key.size();
    return fmt::format("{},{},{}", name, kept, takesEqualStart ? ':' : '0'); // an id is digits
}

bool saysEnabled(BytesView value) {
    wire::TableState state;
    return state.ParseFromString(Bytes(value)) && state.state() == wire::TableState::ENABLED;
}

} // namespace

EncodedName RegionLocation::encodedName() const {
    constexpr std::size_t digits = 32;
    if (name == metaRegionName) return "1588230740";
    return name.size() > digits ? name.substr(name.size() - digits - 1, digits) : name;
}

Location metaRegionAt(Endpoint server) {
    return std::make_shared<RegionLocation>(RegionLocation{.name = Bytes(metaRegionName), .server = std::move(server)});
}

Location MetaTable::find(const TableName& table, BytesView key, Side side) {
    constexpr int nearest = 4; // the answer may lie behind the parents of earlier splits
    const KeyRange rows{table.text() + ",,", rowAfterRegion(table, key, side)};
    for (const Location& region : read({.rows = rows, .reversed = true, .rowLimit = nearest})) {
        if (region->answers(key, side)) return region;
    }
    return nullptr;
}

std::vector<Location> MetaTable::regions(const TableName& table, const KeyRange& rows) {
    if (table == metaTable) {
        Retry retry = m_cluster.retry(m_stop);
        return {retry.run([&] { return m_cluster.locate(table, {}, Side::Holding, retry); })};
    }
    if (rows.empty()) return {};
    const Location first = rows.start.empty() ? nullptr : find(table, rows.start, Side::Holding);
    // Both commas, or the scan would start after the first region.
    const Bytes start = fmt::format("{},{},", table.text(), first ? first->rows.start : "");
    std::vector<Location> found = read({{start, rowAfterRegion(table, rows.end, Side::Before)}});
    std::erase_if(found, [&rows](const Location& region) { return region->rows.within(rows).empty(); });
    if (found.empty()) isEnabledOrThrow(table);
    return found;
}

std::optional<bool> MetaTable::isEnabled(const TableName& table) {
    if (table == metaTable) return true;
    std::optional<bool> enabled;
    forEachCell(Scan::ofCell(table.text(), {"table", "state"}),
                [&enabled](const CellView& cell) { enabled = saysEnabled(cell.value); });
    return enabled;
}

bool MetaTable::isEnabledOrThrow(const TableName& table) {
    const std::optional<bool> enabled = isEnabled(table);
    if (!enabled) failNoTable(table);
    return *enabled;
}

void MetaTable::requireEnabled(const TableName& table) {
    if (!isEnabledOrThrow(table)) failTableIsDisabled(table);
}

std::map<TableName, TableSummary> MetaTable::summaries() {
    std::map<TableName, TableSummary> tables;
    forEachCell({.columns = {{"info", {"regioninfo"}}, {"table", {"state"}}}}, [&tables](const CellView& cell) {
        if (cell.family == "table") {
            tables[TableName::parse(cell.row)].enabled = saysEnabled(cell.value);
        } else if (const auto record = MetaRecord::decode(cell.value); record && !record->isSplit) {
            ++tables[record->table].regionCount;
        }
    });
    for (auto& [name, summary] : tables) summary.name = name;
    return tables;
}

void MetaTable::forEachCell(const Scan& scan, const std::function<void(const CellView&)>& visit) {
    ClusterScanner scanner(m_cluster, metaTable, scan);
    for (bool more = true; more;) {
        const ScanPage page = scanner.next(m_stop);
        for (const CellView cell : page.cells) visit(cell);
        more = page.resumeAfter.has_value();
    }
}

std::vector<Location> MetaTable::read(Scan scan) {
    scan.columns = {{"info", {"regioninfo", "server", "serverstartcode", "state"}}};
    std::vector<Location> regions;
    std::shared_ptr<RegionLocation> region;
    forEachCell(scan, [&](const CellView& cell) {
        if (cell.qualifier == "regioninfo") {
            const std::optional<MetaRecord> record = MetaRecord::decode(cell.value);
            // The parent of a split still names a server, which no longer has it.
            if (!record || record->isSplit || record->rows.empty()) return;
            region = std::make_shared<RegionLocation>(
                RegionLocation{Bytes(cell.row), record->rows, Bytes(cell.value.substr(MetaRecord::magic.size()))});
            region->isOpen = false;
            regions.push_back(region);
        } else if (!region || region->name != cell.row || cell.value.empty()) {
            return;
        } else if (cell.qualifier == "server") {
            region->server = Endpoint::parse(cell.value);
            region->isOpen = true;
        } else if (cell.qualifier == "serverstartcode") {
            region->serverStart = cell.value;
        } else if (cell.value != "OPEN") {
            region->isOpen = false;
        }
    });
    return regions;
}

} // namespace rowscope::native
