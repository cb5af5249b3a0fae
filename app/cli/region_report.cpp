#include "app/cli/region_report.h"

#include "app/monitor/region_columns.h"
#include "engine/model/byte_text.h"
#include "engine/model/quantity_text.h"

#include <nlohmann/json.hpp>

namespace rowscope {
namespace {

using Json = nlohmann::ordered_json;
using Unit = RegionColumn::Unit;

constexpr std::size_t widestColumn = 64; // a longer key pushes the rest of its own line along
constexpr std::size_t barWidth = 20;

// As fmt pads it, with two places for a wide character.
std::size_t widthOf(const std::string& text) {
    return widestColumn - (fmt::formatted_size("{:{}}", text, widestColumn) - text.size());
}

bool isWanted(const RegionColumn& column, const TableLoad& table, const RegionReportStyle& style) {
    const auto any = [&table](const auto& test) { return std::ranges::any_of(table.regions, test); };
    if (column.unit == Unit::Rate) return style.hasRates;
    if (column.number && !any([&](const WatchedRegion& each) { return column.number(each).has_value(); })) return false;
    if (column.unit == Unit::Text && !any([&](const WatchedRegion& each) { return !column.bytes(each).empty(); }))
        return false;
    if (column.isMain || style.hasAllFigures) return true;
    if (column.name == "replica") return any([](const WatchedRegion& each) { return each.replica != 0; });
    return column.name == "state" && any([](const WatchedRegion& each) { return !each.transition.empty(); });
}

// `lines` has one for the title, and then one for each region.
void addColumn(std::vector<std::string>& lines, const RegionColumn& column, const TableLoad& table, const KeyText& keys,
               const ClusterFacts& cluster) {
    std::vector<std::string> cells{std::string(column.title)};
    cells.reserve(lines.size());
    for (const WatchedRegion& region : table.regions) {
        std::string text = column.text(region, keys, TimeStyle::Utc, cluster);
        cells.push_back(text.empty() ? "-" : std::move(text));
    }
    std::size_t width = 0;
    for (const std::string& cell : cells) width = std::max(width, widthOf(cell));
    for (std::size_t line = 0; line < lines.size(); ++line)
        lines[line] +=
            column.number ? fmt::format("  {:>{}}", cells[line], width) : fmt::format("  {:<{}}", cells[line], width);
}

// Of requests if there are any, and otherwise of size.
void addBars(std::vector<std::string>& lines, const TableLoad& table) {
    static constexpr std::array<std::string_view, 8> eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const auto requests = [](const WatchedRegion& each) { return each.latest.readRate + each.latest.writeRate; };
    const bool isBusy =
        std::ranges::any_of(table.regions, [&](const WatchedRegion& each) { return requests(each) > 0; });
    const auto amount = [&](const WatchedRegion& each) {
        return isBusy ? requests(each) : static_cast<double>(each.bytes());
    };
    double most = 0;
    for (const WatchedRegion& region : table.regions) most = std::max(most, amount(region));
    if (most == 0) return;
    lines.front() += isBusy ? "  By requests" : "  By size";
    for (std::size_t line = 1; const WatchedRegion& region : table.regions) {
        const auto length = static_cast<std::size_t>(std::ceil(amount(region) / most * barWidth * eighths.size()));
        std::string& text = lines[line++] += "  ";
        for (std::size_t block = 0; block < length / eighths.size(); ++block) text += "█";
        text += eighths.at(length % eighths.size());
    }
}

std::string troublesOf(const TableLoad& table, const KeyText& keys) {
    std::string text;
    for (const KeyRange& rows : table.holes)
        text += fmt::format("  Hole: no region holds {}.\n", keys.range(rows.start, rows.end));
    for (const KeyRange& rows : table.overlaps)
        text += fmt::format("  Overlap: several regions hold {}.\n", keys.range(rows.start, rows.end));
    std::size_t moving = 0;
    std::size_t unreported = 0;
    for (const WatchedRegion& region : table.regions) {
        if (!region.transition.empty())
            ++moving;
        else if (region.reportedAt == 0)
            ++unreported;
    }
    if (moving > 0) text += fmt::format("  In transition: {}. See the State column.\n", counted(moving, "region"));
    if (unreported > 0) text += fmt::format("  No server has reported on {} yet.\n", counted(unreported, "region"));
    return text;
}

Json valueOf(const RegionColumn& column, const WatchedRegion& region) {
    if (column.bytes) return column.exactText(region);
    const std::string number = column.exactText(region);
    return number.empty() ? Json() : Json::parse(number, nullptr, false);
}

std::string rangesJson(const std::vector<KeyRange>& ranges) {
    Json list = Json::array();
    for (const KeyRange& rows : ranges)
        list.push_back({{"start_key", escapeBytes(rows.start)}, {"end_key", escapeBytes(rows.end)}});
    return list.dump();
}

} // namespace

std::string regionsText(const TableLoad& table, const KeyText& keys, const RegionReportStyle& style) {
    std::vector<std::string> lines(table.regions.size() + 1);
    for (const RegionColumn& column : regionColumns()) {
        if (isWanted(column, table, style)) addColumn(lines, column, table, keys, style.cluster);
    }
    if (style.hasBars) addBars(lines, table);
    const RegionLoad& load = table.totals.load;
    std::string text = fmt::format(
        "{}: {}, size {}\n", table.name.text(), counted(table.totals.regionCount, "region"),
        reportedSizeText(load.storeFileBytes + load.memstoreBytes, 2 * table.totals.regionCount, style.cluster));
    for (const std::string& line : lines) text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
    return text + troublesOf(table, keys);
}

// One tree for 100,000 regions would take hundreds of megabytes.
std::string regionsJson(const TableLoad& table, bool hasRates) {
    std::string text = fmt::format(R"({{"table":{},"holes":{},"overlaps":{},"regions":[)",
                                   Json(table.name.text()).dump(), rangesJson(table.holes), rangesJson(table.overlaps));
    for (std::string_view separator = "\n"; const WatchedRegion& region : table.regions) {
        Json entry;
        for (const RegionColumn& column : regionColumns()) {
            if (hasRates || column.unit != Unit::Rate) entry[std::string(column.name)] = valueOf(column, region);
        }
        text.append(std::exchange(separator, ",\n")) += entry.dump();
    }
    return text + "\n]}";
}

} // namespace rowscope
