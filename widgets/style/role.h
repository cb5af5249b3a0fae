#pragma once

class QWidget;

namespace rowscope {

// What a widget is for, which decides its look.
enum class Role {
    None,
    // Labels
    Muted,
    Heading,
    Strong,
    Title,
    Error,
    // Buttons
    Primary,
    Danger,
    Link,
    Badge,
    // Frames
    Bar,
    Top,
    Page,
    Card,
    Popup,
    Staged,
    Info,
    Problem,
    // A field whose text was refused; a list on its parent's background; the tabs that switch pages
    Invalid,
    Bare,
    Pages,
};

void setRole(QWidget* widget, Role role);
Role roleOf(const QWidget* widget);

} // namespace rowscope
