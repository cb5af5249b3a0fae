#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>

namespace rowscope {

struct Colors {
    QColor window;
    QColor base;
    QColor text;
    QColor muted;
    QColor faint;
    QColor border;
    QColor accent;
    QColor primary; // behind white text
    QColor selection;
    QColor staged;
    QColor danger;
    QColor dangerTint;
    QColor success;
    QColor escape;
    QColor escapeTint;
};

enum class Theme { System, Light, Dark };

// Widgets that keep colours of their own get a PaletteChange event.
void applyTheme(Theme theme);
const Colors& colors();

const QFont& fixedFont();
QFont smallFont();

// From resources/icons. Their one grey suits both themes.
QIcon icon(const QString& name);

QIcon dotIcon(const QColor& color);

} // namespace rowscope
