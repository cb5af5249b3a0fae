#include "widgets/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPainter>
#include <QPalette>

namespace rowscope {
namespace {

const Colors light{0xF5F6F8, 0xFFFFFF, 0x1F2430, 0x636B7A, 0xA9AFBA, 0xDCDFE5, 0x2563EB, 0x2563EB,
                   0xE2EBFD, 0xFFF3D6, 0xC81E1E, 0xFDE8E8, 0x15803D, 0xB4480A, 0xFCE9DA};
const Colors dark{0x21252D, 0x191C22, 0xE3E6EC, 0x98A0AF, 0x5C6472, 0x353B46, 0x74A3FF, 0x2F6BEA,
                  0x253552, 0x42381C, 0xFF8080, 0x452428, 0x5FCF86, 0xFFAE6B, 0x46301D};
const Colors* current = &light;

QPalette paletteOf(const Colors& color) {
    QPalette palette(color.window, color.window);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, color.text);
        palette.setColor(QPalette::Disabled, role, color.faint);
    }
    palette.setColor(QPalette::Base, color.base);
    palette.setColor(QPalette::AlternateBase, color.window);
    palette.setColor(QPalette::ToolTipBase, color.base);
    palette.setColor(QPalette::PlaceholderText, color.muted);
    QColor highlight = color.accent;
    highlight.setAlpha(80);
    palette.setColor(QPalette::Highlight, highlight);
    palette.setColor(QPalette::Link, color.accent);
    return palette;
}

QString styleSheetOf(const Colors& color) {
    QFile file(":/style.qss");
    file.open(QFile::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    // A name comes before any that it starts with.
    const std::initializer_list<std::pair<QString, QColor>> names{{"@window", color.window},
                                                                  {"@base", color.base},
                                                                  {"@text", color.text},
                                                                  {"@muted", color.muted},
                                                                  {"@faint", color.faint},
                                                                  {"@border", color.border},
                                                                  {"@accent", color.accent},
                                                                  {"@primary", color.primary},
                                                                  {"@selection", color.selection},
                                                                  {"@staged", color.staged},
                                                                  {"@dangerTint", color.dangerTint},
                                                                  {"@danger", color.danger}};
    for (const auto& [name, value] : names) sheet.replace(name, value.name());
    return sheet;
}

} // namespace

void applyTheme(Theme theme) {
    // Asked once, before our own palette hides the answer.
    static const bool systemIsDark = [] {
        const bool isDark = QApplication::palette().window().color().lightness() < 128;
        QApplication::setStyle("Fusion");
        return isDark;
    }();
    current = theme == Theme::Dark || (theme == Theme::System && systemIsDark) ? &dark : &light;
    QApplication::setPalette(paletteOf(*current));
    qApp->setStyleSheet(styleSheetOf(*current));
}

const Colors& colors() {
    return *current;
}

const QFont& fixedFont() {
    static const QFont font = [] {
        QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
        fixed.setPointSizeF(QApplication::font().pointSizeF());
        return fixed;
    }();
    return font;
}

QFont smallFont() {
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * 0.85);
    return font;
}

QIcon icon(const QString& name) {
    return QIcon(":/icons/" + name + ".svg");
}

QIcon fadingIcon(const QString& name) {
    const QPixmap normal = icon(name).pixmap(64);
    QPixmap faded = normal;
    QPainter painter(&faded);
    painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
    painter.fillRect(faded.rect(), QColor(0, 0, 0, 80));
    painter.end();
    QIcon both(normal);
    both.addPixmap(faded, QIcon::Disabled);
    return both;
}

QIcon dotIcon(const QColor& color) {
    QPixmap pixmap(64, 64);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(QPoint(32, 32), 18, 18);
    painter.end();
    QIcon dot(pixmap);
    dot.addPixmap(pixmap, QIcon::Selected);
    return dot;
}

} // namespace rowscope
