#pragma once

#include <QString>

class QAction;
class QToolButton;
class QWidget;

namespace rowscope {

// "Save as image…", which asks for a file and writes the chart as it shows, as a PNG at twice its size. It joins the
// chart's actions, and they become its context menu unless it has set a policy of its own. `name` has no extension.
QAction* addSaveAsImage(QWidget& chart, const QString& name);

// The same, and a small button for it to put beside the chart's heading.
QToolButton* saveAsImageButton(QWidget& chart, const QString& name);

} // namespace rowscope
