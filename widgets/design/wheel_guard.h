#pragma once

#include <QEvent>
#include <QWidget>

namespace rowscope {

// Until the widget has the focus, the wheel scrolls the page that it lies on, and leaves its value alone.
template <typename Widget>
Widget* guardedFromWheel(Widget* widget) {
    struct Guard : QObject {
        using QObject::QObject;

        bool eventFilter(QObject* watched, QEvent* event) override {
            if (event->type() != QEvent::Wheel || static_cast<QWidget*>(watched)->hasFocus()) return false;
            event->ignore();
            return true;
        }
    };
    widget->setFocusPolicy(Qt::StrongFocus);
    widget->installEventFilter(new Guard(widget));
    return widget;
}

} // namespace rowscope
