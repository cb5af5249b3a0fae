#include "app/transfer/export_form.h"

#include "app/tables/spreadsheet_text.h"
#include "engine/model/byte_text.h"
#include "engine/model/error.h"

namespace rowscope {
namespace {

std::optional<Column> columnOf(std::string_view heading) {
    const std::size_t colon = heading.find(':');
    if (colon == 0 || colon == std::string_view::npos) return std::nullopt;
    try {
        return Column{unescapeBytes(heading.substr(0, colon)), unescapeBytes(heading.substr(colon + 1))};
    } catch (const Error&) {
        return std::nullopt; // no export writes a broken escape
    }
}

} // namespace

std::string exportedHeading(const Column& column) {
    std::string text = inertText(column.text());
    // An import drops the spaces round a heading.
    if (text.ends_with(' ')) text.replace(text.size() - 1, 1, "\\x20");
    if (text.starts_with(' ')) text.replace(0, 1, "\\x20");
    return text;
}

std::string exportedKey(BytesView row) {
    std::string text = exportedValue(row);
    // An import passes over a line of nothing but white space.
    if (trimmed(text).empty()) text.replace(0, 1, "\\x" + toHex(row.substr(0, 1)));
    return text;
}

std::string exportedValue(BytesView value) {
    return inertText(readableBytes(value, Lines::Many));
}

std::vector<Column> exportedColumns(std::span<const std::string> headings) {
    if (headings.empty() || headings.front() != rowKeyHeading) return {};
    std::vector<Column> columns;
    for (const std::string& heading : headings.subspan(1)) {
        std::optional<Column> column = columnOf(heading);
        if (!column) return {};
        columns.push_back(std::move(*column));
    }
    return columns;
}

} // namespace rowscope
