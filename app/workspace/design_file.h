#pragma once

#include "app/workspace/table_layout.h"
#include "engine/design/design.h"

// A design as JSON; docs/design-format.md has the format. Sample files are written relative to the design's folder,
// so that both can move together.
namespace rowscope {

inline constexpr std::string_view designFileSuffix = ".design.json";

std::string designToJson(const Design& design, const std::filesystem::path& folder);
// Throws, naming the entry that is wrong. A newer format is refused.
Design designFromJson(std::string_view json, const std::filesystem::path& folder);

// As a design spells it, but for the key.
std::string layoutToJson(const TableLayout& layout);
TableLayout layoutFromJson(std::string_view json);

Design readDesignFile(const std::filesystem::path& file);
// Replaces the file only once the new one is whole.
void writeDesignFile(const Design& design, const std::filesystem::path& file);

} // namespace rowscope
