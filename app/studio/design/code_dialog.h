#pragma once

class QMenu;
class QWidget;

namespace rowscope {

class OpenDesign;

// The create command, and the Java and the Python that build the key, to copy or save. It starts with that of `index`.
void showCode(OpenDesign& design, int index, QWidget& parent);

// An entry for each of them.
QMenu* newCodeMenu(OpenDesign& design, QWidget& parent);

} // namespace rowscope
