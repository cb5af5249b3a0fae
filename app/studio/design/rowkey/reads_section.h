#pragma once

#include <optional>

class QWidget;

namespace rowscope {

class OpenDesign;

// The design's queries with what each costs, and the way to add one.
QWidget* newReadsSection(OpenDesign& design);

// Without an index it adds one. The design must have its sample.
void editQuery(OpenDesign& design, std::optional<std::size_t> index, QWidget& parent);

} // namespace rowscope
