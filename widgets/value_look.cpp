#include "widgets/value_look.h"

#include "engine/model/byte_text.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QCoreApplication>
#include <QPainter>
#include <QtMath>

namespace rowscope {
namespace {

constexpr int escapeLength = 4;
constexpr int tagPadding = 5;
constexpr std::size_t longestKeyShown = 256;

// Shaping is most of what painting a cell costs, and ASCII in a fixed-width font can be measured without it.
int fixedWidthOf(const QString& text) {
    static const QFontMetricsF metrics(fixedFont());
    static const qreal advance = metrics.horizontalAdvance('m');
    static const bool isFixed = advance == metrics.horizontalAdvance('i');
    const bool isAscii = std::ranges::all_of(text, [](QChar letter) { return letter.unicode() < 0x80; });
    return qCeil(isFixed && isAscii ? advance * static_cast<qreal>(text.size()) : metrics.horizontalAdvance(text));
}

int tagWidth(const QString& text) {
    return QFontMetrics(smallFont()).horizontalAdvance(text) + 2 * tagPadding;
}

// Escapes get a tint as well as a colour, and spaces at either end a mark, so that neither hides in the text.
void paintRuns(QPainter& painter, const QRect& area, const ValueLook& look, const QColor& color) {
    const QFontMetrics metrics = painter.fontMetrics();
    const QString text = fixedWidthOf(look.text) <= area.width()
                             ? look.text
                             : metrics.elidedText(look.text, Qt::ElideRight, area.width());
    int x = look.alignRight ? area.right() + 1 - fixedWidthOf(text) : area.left();
    const int top = area.top() + (area.height() - metrics.height()) / 2;
    for (qsizetype at = 0; at < text.size();) {
        const auto isEscapeAt = [&](qsizetype place) {
            return look.hasEscapes && QStringView(text).mid(place, 2) == u"\\x";
        };
        const bool escaped = isEscapeAt(at);
        qsizetype end = at;
        while (end < text.size() && isEscapeAt(end) == escaped) end += escaped ? escapeLength : 1;
        const QString run = text.mid(at, end - at);
        const int width = fixedWidthOf(run);
        if (escaped) painter.fillRect(x, top, width, metrics.height(), colors().escapeTint);
        painter.setPen(escaped ? colors().escape : color);
        painter.drawText(x, top + metrics.ascent(), run);
        painter.setPen(colors().faint);
        if (at == 0 && run.startsWith(' ')) painter.drawText(x, top + metrics.ascent(), "␣");
        x += width;
        if (end == text.size() && run.endsWith(' '))
            painter.drawText(x - metrics.horizontalAdvance(' '), top + metrics.ascent(), "␣");
        at = end;
    }
}

} // namespace

ValueLook ValueLook::of(BytesView start, std::size_t size, ValueType type, TimeStyle style) {
    if (size == 0) return {Kind::Empty, {}, QCoreApplication::translate("rowscope", "empty")};
    const bool isWhole = start.size() == size;
    const bool showsAsBytes = type == ValueType::Untyped || type == ValueType::Text || type == ValueType::Json;
    const std::optional<std::string> typed = showsAsBytes ? std::nullopt : formatValue(start, type, style);

    ValueLook look{Kind::Value, typed ? toQt(*typed) : readable(start)};
    look.hasEscapes = !typed || type == ValueType::Escaped;
    look.alignRight = typed && isNumber(type);
    if (!isWhole) {
        look.text += "…";
        look.note = sizeText(size);
    } else if (!typed && !showsAsBytes) {
        look.note = QCoreApplication::translate("rowscope", "not %1").arg(toQt(nameOf(type)));
    }
    return look;
}

ValueLook ValueLook::ofBytes(BytesView bytes) {
    return of(leadingBytes(bytes, longestKeyShown), bytes.size(), ValueType::Untyped, TimeStyle::Raw);
}

int ValueLook::width() const {
    return fixedWidthOf(text) + (note.isEmpty() ? 0 : tagWidth(note) + tagPadding);
}

void paintValue(QPainter& painter, QRect area, const ValueLook& look, const QColor& color, bool struckOut) {
    if (look.kind == ValueLook::Kind::Loading) {
        painter.fillRect(area.left(), area.center().y() - 3, area.width() * 2 / 3, 8, colors().window);
    } else if (look.kind == ValueLook::Kind::Absent) {
        painter.fillRect(area.left() + 2, area.center().y(), 2, 2, colors().faint);
    }
    if (!look.note.isEmpty())
        paintTag(painter, area, look.note, look.text.isEmpty() ? Qt::AlignLeft : Qt::AlignRight, colors().muted);
    QFont font = fixedFont();
    font.setStrikeOut(struckOut);
    painter.setFont(font);
    paintRuns(painter, area, look, color);
}

void paintTag(QPainter& painter, QRect& area, const QString& text, Qt::Alignment end, const QColor& color) {
    const int width = std::min(tagWidth(text), area.width());
    const int height = QFontMetrics(smallFont()).height() + 3;
    const QRect tag(end == Qt::AlignLeft ? area.left() : area.right() + 1 - width,
                    area.top() + (area.height() - height) / 2, width, height);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smallFont());
    painter.setPen(color);
    painter.setBrush(Qt::NoBrush);
    painter.drawText(tag, Qt::AlignCenter, text);
    painter.setOpacity(0.6);
    painter.drawRoundedRect(QRectF(tag).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    painter.restore();
    if (end == Qt::AlignLeft)
        area.setLeft(tag.right() + tagPadding);
    else
        area.setRight(tag.left() - tagPadding);
}

} // namespace rowscope
