#pragma once

#include <functional>

class QMenu;
class QWidget;

namespace rowscope {

struct DesignTemplate;

using TemplateChosen = std::function<void(const DesignTemplate&)>;

QMenu* newTemplateMenu(QWidget& parent, const TemplateChosen& chosen);
// A dialog, which shows each one's key and trade-off first.
void chooseTemplate(QWidget& parent, const TemplateChosen& chosen);

} // namespace rowscope
