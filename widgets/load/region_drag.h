#pragma once

#include <QMimeData>

class QWidget;

namespace rowscope {

// Marks a drag of the regions that are selected in the widget where it starts. That widget's page knows which they are.
inline const char* const regionDragFormat = "application/x-rowscope-regions";

inline QMimeData* newRegionDrag() {
    auto* data = new QMimeData;
    data->setData(regionDragFormat, "selection");
    return data;
}

// Returns when the drag is over.
void dragRegions(QWidget& source, std::size_t count);

} // namespace rowscope
