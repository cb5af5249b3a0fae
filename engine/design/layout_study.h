#pragma once

#include "engine/design/design.h"
#include "engine/design/row_meter.h"
#include "engine/design/row_shapes.h"

#include <array>

namespace rowscope {

// What a design's layout makes of its sample, and what other layouts would.
struct LayoutStudy {
    struct Field {
        ValueType suggestion = ValueType::Text;
        RowMeter::Misfits misfits;
        std::optional<Cell> firstCell;
    };

    struct Shape {
        RowLayout layout;
        RowFacts rows;
        std::string problem; // why the key cannot take this shape; the rest is then empty
    };

    std::vector<Field> fields; // beside the sample's
    std::string problem; // why no cells could be made; what follows is then empty
    RowFacts rows;
    std::uint64_t bytesSavedByShortNames = 0; // those of withShortNames
    std::array<Shape, 3> shapes; // in the order of RowShape
};

// `period` is that of the time-bucketed shape. Throws only when stopped.
LayoutStudy studyLayout(const Design& design, const Sample& sample, std::int64_t period, const StopToken& stop);

} // namespace rowscope
