#pragma once

#include <QMimeData>

namespace rowscope {

// Marks a drag of the regions that are selected in the widget where it starts. That widget's page knows which they are.
inline const char* const regionDragFormat = "application/x-rowscope-regions";

inline QMimeData* newRegionDrag() {
    auto* data = new QMimeData;
    data->setData(regionDragFormat, "selection");
    return data;
}

} // namespace rowscope
