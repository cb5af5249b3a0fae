#include "widgets/style/role.h"

#include "widgets/theme.h"

#include <QAbstractScrollArea>
#include <QVariant>

namespace rowscope {
namespace {

constexpr const char* roleProperty = "role";

} // namespace

void setRole(QWidget* widget, Role role) {
    using enum Role;
    if (role == roleOf(widget)) return;
    if (roleOf(widget) == Error || roleOf(widget) == Muted) widget->setForegroundRole(QPalette::NoRole);
    widget->setProperty(roleProperty, static_cast<int>(role));
    if (role == Heading || role == Strong || role == Title || role == Primary || role == Danger) {
        QFont font;
        font.setWeight(QFont::DemiBold);
        if (role == Title) font.setPointSizeF(font.pointSizeF() * 1.45);
        widget->setFont(font);
    }
    if (role == Badge) widget->setFont(smallFont());
    // Palette roles, so that they follow the theme.
    if (role == Muted || role == Heading) widget->setForegroundRole(QPalette::PlaceholderText);
    if (role == Error) widget->setForegroundRole(QPalette::BrightText);
    if (role == Bare) static_cast<QAbstractScrollArea*>(widget)->viewport()->setAutoFillBackground(false);
    if (role == Card || role == Popup) static_cast<QFrame*>(widget)->setFrameShape(QFrame::StyledPanel);
    widget->update();
}

Role roleOf(const QWidget* widget) {
    return widget ? static_cast<Role>(widget->property(roleProperty).toInt()) : Role::None;
}

} // namespace rowscope
