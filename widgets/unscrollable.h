#pragma once

#include <QWheelEvent>

namespace rowscope {

// Scrolling a page over a field must not change the field.
template <typename Field>
class Unscrollable : public Field {
public:
    Unscrollable() { this->setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace rowscope
