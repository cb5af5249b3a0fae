#pragma once

#include "engine/design/row_layout.h"
#include "engine/design/sample.h"

namespace rowscope {

enum class RowShape {
    Tall, // a row for each record
    Wide, // the key's time, or else its last field, is in the qualifier
    Bucketed, // a row for each period, with the offset into it in the qualifier
};

RowShape shapeOf(const RowLayout& layout);
// In milliseconds. None unless the layout is Bucketed.
std::optional<std::int64_t> bucketPeriodOf(const RowLayout& layout);

// The layout with parts moved between its rowkey and its qualifier, so that the same fields tell its records apart.
// Unchanged if it has that shape already. Throws, saying what its key lacks for the shape.
RowLayout reshaped(RowLayout layout, RowShape shape, std::int64_t period, const Sample& sample);

} // namespace rowscope
