#include "app/tables/key_preview.h"

#include <algorithm>
#include <chrono>

namespace rowscope {
namespace {

constexpr std::size_t wantedKeys = 200;

Scan keysOnly() {
    return {.filter = Filter::parse("FirstKeyOnlyFilter() AND KeyOnlyFilter()")};
}

// The first key that can have another value in that part. Empty if there is none.
Bytes keyPast(const KeyDecoder& decoder, std::size_t part, const Bytes& key) {
    const std::vector<KeyPart>& parts = decoder.recipe().parts;
    const bool hasSeparator = part + 1 < parts.size() && parts[part + 1].kind == KeyPart::Kind::Literal;
    const std::optional<std::vector<BytesView>> pieces = decoder.cut(key);
    if (!pieces || !(hasSeparator || parts[part].width())) return keyAfter(key);
    Bytes prefix;
    for (std::size_t i = 0; i <= part + (hasSeparator ? 1 : 0); ++i) prefix += (*pieces)[i];
    return keyAfterPrefix(prefix);
}

} // namespace

std::vector<Bytes> readSomeKeys(Connection& connection, const TableName& table, const StopToken& stop) {
    constexpr std::size_t mostStarts = 20;
    const std::vector<RegionInfo> regions = connection.regions(table, {}, stop);
    const std::size_t starts = std::min(regions.size(), mostStarts);
    const auto startOf = [&](std::size_t i) {
        return i < starts ? regions[i * regions.size() / starts].startKey : Bytes();
    };
    std::vector<Bytes> keys;
    Scan scan = keysOnly();
    for (std::size_t i = 0; i < starts; ++i) {
        scan.rows = {startOf(i), startOf(i + 1)};
        scan.rowLimit = (wantedKeys - keys.size()) / (starts - i);
        connection.forEachCell(table, scan, stop, [&keys](const CellView& cell) {
            if (keys.empty() || keys.back() != cell.row) keys.emplace_back(cell.row);
        });
    }
    return keys;
}

std::vector<Bytes> readLeadingKeys(DataFacet& data, const TableName& table, const KeyDecoder& decoder,
                                   const StopToken& stop) {
    const auto leading = std::ranges::find_if(decoder.segments(), [&decoder](const KeySegment& segment) {
        return decoder.recipe().parts[segment.part].buckets().empty();
    });
    if (leading == decoder.segments().end() || leading->field.empty() || leading->kind == FieldKind::Time) return {};
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    std::vector<Bytes> keys;
    Scan scan = keysOnly();
    scan.rowLimit = 1;
    do {
        const std::vector<Cell> first = data.get(table, scan, stop);
        if (first.empty()) break;
        scan.rows.start = keyPast(decoder, leading->part, keys.emplace_back(first.front().row));
    } while (!scan.rows.start.empty() && keys.size() < wantedKeys && std::chrono::steady_clock::now() < deadline);
    return keys;
}

} // namespace rowscope
