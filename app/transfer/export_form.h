#pragma once

#include "engine/model/cell.h"

#include <span>
#include <vector>

// How an export spells keys, columns and values, and how an import knows such a file. unescapeBytes undoes each field.
namespace rowscope {

inline constexpr std::string_view rowKeyHeading = "rowkey";

std::string exportedHeading(const Column& column);
std::string exportedKey(BytesView row);
std::string exportedValue(BytesView value);

// The columns after the rowkey, if these are the headings of an export. Empty for any other file.
std::vector<Column> exportedColumns(std::span<const std::string> headings);

} // namespace rowscope
