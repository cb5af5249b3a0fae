#include "engine/model/scan.h"

#include "engine/model/byte_text.h"

#include <tuple>

namespace rowscope {
namespace {

// Commas separate columns and spaces around them do not count, so neither may stand for itself.
std::string columnPart(BytesView bytes) {
    std::string text;
    for (const char letter : readableBytes(bytes)) {
        if (letter == ',')
            text += "\\x2C";
        else
            text += letter;
    }
    if (text.ends_with(' ')) text.replace(text.size() - 1, 1, "\\x20");
    if (text.starts_with(' ')) text.replace(0, 1, "\\x20");
    return text;
}

} // namespace

KeyRange KeyRange::between(BytesView startRow, BytesView stopRow, bool reversed) {
    if (!startRow.empty() && startRow == stopRow) return ofRow(startRow);
    if (!reversed) return {Bytes(startRow), Bytes(stopRow)};
    return {stopRow.empty() ? Bytes() : keyAfter(stopRow), startRow.empty() ? Bytes() : keyAfter(startRow)};
}

KeyRange KeyRange::within(const KeyRange& other) const {
    const bool endsFirst = other.end.empty() || (!end.empty() && end < other.end);
    return {std::max(start, other.start), endsFirst ? end : other.end};
}

ColumnSelection parseColumns(std::string_view text) {
    ColumnSelection columns;
    std::set<Bytes> wholeFamilies;
    while (!text.empty()) {
        const std::size_t comma = std::min(text.find(','), text.size());
        const std::string_view item = trimmed(text.substr(0, comma));
        text.remove_prefix(std::min(comma + 1, text.size()));
        if (item.empty()) continue;
        const std::size_t colon = item.find(':');
        const Bytes family = unescapeBytes(item.substr(0, colon));
        if (colon == std::string_view::npos)
            wholeFamilies.insert(family);
        else
            columns[family].insert(unescapeBytes(item.substr(colon + 1)));
    }
    for (const Bytes& family : wholeFamilies) columns[family].clear();
    return columns;
}

std::string columnsText(const ColumnSelection& columns) {
    std::string text;
    const auto add = [&text](const std::string& item) { text.append(text.empty() ? "" : ", ").append(item); };
    for (const auto& [family, qualifiers] : columns) {
        if (qualifiers.empty()) add(columnPart(family));
        for (const Bytes& qualifier : qualifiers) add(columnPart(family) + ':' + columnPart(qualifier));
    }
    return text;
}

bool ScanPosition::precedes(const CellView& cell, bool reversed) const {
    if (cell.row != row) return (cell.row > row) != reversed;
    if (!inRow) return false;
    // Timestamps and types descend, so they change sides.
    return std::tuple(BytesView(inRow->column.family), BytesView(inRow->column.qualifier), cell.timestamp, cell.type) <
           std::tuple(cell.family, cell.qualifier, inRow->timestamp, inRow->type);
}

KeyRange Scan::remainingRows() const {
    if (!resumeAfter) return rows;
    const bool rowGoesOn = resumeAfter->inRow.has_value();
    const Bytes& row = resumeAfter->row;
    return rows.within(reversed ? KeyRange{{}, rowGoesOn ? keyAfter(row) : row}
                                : KeyRange{rowGoesOn ? row : keyAfter(row), {}});
}

void validate(const Scan& scan) {
    if (scan.times.from < 0) refuse("A time range cannot start before 0, as {} does.", scan.times.from);
    if (scan.times.to < scan.times.from)
        refuse("The time range ends ({}) before it starts ({}).", scan.times.to, scan.times.from);
    if (scan.maxVersions < 1) refuse("A scan reads at least 1 version, not {}.", scan.maxVersions);
    for (const auto& [family, qualifiers] : scan.columns) {
        if (scan.raw && !qualifiers.empty())
            refuse("A raw scan takes whole families: name {} without a qualifier.", quote(family));
    }
}

} // namespace rowscope
