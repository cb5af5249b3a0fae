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

const KeySegment* leadingSegment(const KeyDecoder& decoder) {
    const auto leading = std::ranges::find_if(decoder.segments(), [&decoder](const KeySegment& segment) {
        return decoder.recipe().parts[segment.part].buckets().empty();
    });
    if (leading == decoder.segments().end() || leading->field.empty() || leading->kind == FieldKind::Time)
        return nullptr;
    return &*leading;
}

std::vector<KeyRange> leadingRanges(const KeyDecoder& decoder) {
    constexpr std::size_t mostRanges = 256;
    const KeySegment* leading = leadingSegment(decoder);
    if (!leading) return {};
    std::vector<KeyRange> ranges(1);
    for (const KeyPart& part : std::span(decoder.recipe().parts).first(leading->part)) {
        const std::vector<Bytes> ways = part.kind == KeyPart::Kind::Literal ? std::vector{part.value} : part.buckets();
        if (ways.empty() || ranges.size() * ways.size() > mostRanges) break;
        std::vector<KeyRange> finer;
        finer.reserve(ranges.size() * ways.size());
        for (const KeyRange& range : ranges) {
            for (const Bytes& way : ways) finer.push_back(KeyRange::ofPrefix(range.start + way));
        }
        ranges = std::move(finer);
    }
    return ranges;
}

LeadingKeys readLeadingKeys(DataFacet& data, const TableName& table, const KeyDecoder& decoder,
                            const std::vector<KeyRange>& ranges, const StopToken& stop) {
    const KeySegment* leading = leadingSegment(decoder);
    if (!leading) return {};
    // What is left of each range, by the value in its first key. One that does not fit the recipe has none.
    std::multimap<std::optional<Bytes>, KeyRange> fronts;
    Scan scan = keysOnly();
    scan.rowLimit = 1;
    const auto addFront = [&](const KeyRange& range) {
        scan.rows = range;
        const std::vector<Cell> first = range.empty() ? std::vector<Cell>() : data.get(table, scan, stop);
        if (first.empty()) return;
        const auto pieces = decoder.cut(first.front().row);
        fronts.emplace(pieces ? std::optional<Bytes>((*pieces)[leading->part]) : std::nullopt,
                       KeyRange{first.front().row, range.end});
    };
    for (const KeyRange& range : ranges) addFront(range);

    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    LeadingKeys found;
    std::optional<Bytes> last;
    while (!fronts.empty() && std::chrono::steady_clock::now() < deadline) {
        const auto [value, range] = *fronts.begin();
        if (value && value != last) {
            if (found.keys.size() == wantedKeys) break;
            found.keys.push_back(range.start);
            last = value;
        }
        fronts.erase(fronts.begin());
        if (const Bytes past = keyPast(decoder, leading->part, range.start); !past.empty()) addFront({past, range.end});
    }
    found.rest.reserve(fronts.size());
    for (const auto& [value, range] : fronts) found.rest.push_back(range);
    return found;
}

} // namespace rowscope
