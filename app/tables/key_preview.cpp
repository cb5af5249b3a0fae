#include "app/tables/key_preview.h"

namespace rowscope {

std::vector<Bytes> readSomeKeys(Connection& connection, const TableName& table, const StopToken& stop) {
    constexpr std::size_t wantedKeys = 200;
    constexpr std::size_t mostStarts = 20;
    const std::vector<RegionInfo> regions = connection.regions(table, {}, stop);
    const std::size_t starts = std::min(regions.size(), mostStarts);
    const auto startOf = [&](std::size_t i) {
        return i < starts ? regions[i * regions.size() / starts].startKey : Bytes();
    };
    std::vector<Bytes> keys;
    Scan scan{.filter = Filter::parse("FirstKeyOnlyFilter() AND KeyOnlyFilter()")};
    for (std::size_t i = 0; i < starts; ++i) {
        scan.rows = {startOf(i), startOf(i + 1)};
        scan.rowLimit = (wantedKeys - keys.size()) / (starts - i);
        connection.forEachCell(table, scan, stop, [&keys](const CellView& cell) {
            if (keys.empty() || keys.back() != cell.row) keys.emplace_back(cell.row);
        });
    }
    return keys;
}

} // namespace rowscope
