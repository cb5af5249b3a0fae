#include "app/monitor/region_listing.h"

#include "app/tables/spreadsheet_text.h"

#include <algorithm>
#include <limits>
#include <sstream>

namespace rowscope {
namespace {

std::vector<std::string> wordsOf(const std::string& text) {
    std::istringstream stream(upperCase(text));
    return {std::istream_iterator<std::string>(stream), {}};
}

bool matches(const WatchedRegion& region, const std::vector<std::string>& words, const KeyText& keys) {
    const std::string text = upperCase(keys.start(region.startKey) + ' ' + keys.end(region.endKey) + ' ' +
                                       region.server + ' ' + region.transition);
    // Any few digits are somewhere in most encoded names.
    constexpr std::size_t shortestName = 6;
    return std::ranges::all_of(words, [&](const std::string& word) {
        return text.find(word) != std::string::npos ||
               (word.size() >= shortestName && upperCase(region.id).starts_with(word));
    });
}

template <typename KeyOf>
void sortBy(std::vector<std::size_t>& indexes, bool isDescending, KeyOf keyOf) {
    std::vector<std::pair<std::invoke_result_t<KeyOf, std::size_t>, std::size_t>> keyed;
    keyed.reserve(indexes.size());
    for (const std::size_t index : indexes) keyed.emplace_back(keyOf(index), index);
    std::ranges::sort(keyed, [isDescending](const auto& left, const auto& right) {
        return left.first == right.first ? left.second < right.second : (left.first < right.first) != isDescending;
    });
    std::ranges::transform(keyed, indexes.begin(), [](const auto& each) { return each.second; });
}

} // namespace

std::vector<std::size_t> listRegions(const TableLoad& table, const RegionListing& listing, const KeyText& keys,
                                     const StopToken& stop) {
    const std::vector<std::string> words = wordsOf(listing.filter);
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < table.regions.size(); ++index) {
        throwIfStopped(stop);
        if (words.empty() || matches(table.regions[index], words, keys)) indexes.push_back(index);
    }
    const RegionColumn& column = regionColumns()[listing.column];
    if (column.number) {
        const double unknown = (listing.isDescending ? -1 : 1) * std::numeric_limits<double>::infinity();
        sortBy(indexes, listing.isDescending,
               [&](std::size_t index) { return column.number(table.regions[index]).value_or(unknown); });
    } else {
        // The empty end key is the last.
        sortBy(indexes, listing.isDescending, [&](std::size_t index) {
            const BytesView bytes = column.bytes(table.regions[index]);
            return std::pair(bytes.empty() && column.unit != RegionColumn::Unit::StartKey, bytes);
        });
    }
    return indexes;
}

std::string regionSheet(const TableLoad& table, std::span<const std::size_t> regions,
                        std::span<const RegionColumn> columns, char separator) {
    std::string sheet;
    const auto addLine = [&](auto textOf) {
        for (const RegionColumn& column : columns) {
            if (&column != columns.data()) sheet += separator;
            if (const std::string text = textOf(column); !text.empty()) appendField(sheet, inertText(text), separator);
        }
        sheet += '\n';
    };
    addLine([](const RegionColumn& column) { return std::string(column.name); });
    for (const std::size_t index : regions)
        addLine([&](const RegionColumn& column) { return column.exactText(table.regions[index]); });
    return sheet;
}

} // namespace rowscope
