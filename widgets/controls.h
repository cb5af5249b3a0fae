#pragma once

#include "widgets/style/role.h"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

class QScrollArea;

// Small parts with the house look.
namespace rowscope {

template <typename Widget>
Widget* withRole(Widget* widget, Role role) {
    setRole(widget, role);
    return widget;
}

// The name is the one that a screen reader says, and that tests look for.
template <typename Widget>
Widget* named(Widget* widget, const QString& name) {
    widget->setAccessibleName(name);
    return widget;
}

// Never rich text.
QLabel* label(const QString& text = {}, Role role = Role::None);
// Wraps, can be selected, and never widens its parent.
QLabel* paragraph(const QString& text = {}, Role role = Role::None);

QPushButton* button(const QString& text, Role role = Role::None);
// Follows the action's state and tool tip, under a shorter text.
QPushButton* actionButton(QAction* action, const QString& text, Role role = Role::None);
QToolButton* iconButton(const QString& iconName, const QString& name, Role role = Role::None);

QScrollArea* scrolling(QWidget* content);
// Safe from within a signal of one of its widgets.
void clearLayout(QLayout& layout);

// Qt tabs through widgets in the order they joined the window. This makes it the order of the layouts.
void orderTabStops(const QWidget& root);

// Null stands for a stretch.
QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets, QWidget* parent = nullptr, QMargins margins = {},
                   int spacing = 6);
QVBoxLayout* columnOf(std::initializer_list<QWidget*> widgets, QWidget* parent = nullptr, QMargins margins = {},
                      int spacing = 0);

} // namespace rowscope
