#include "widgets/design/part_card.h"

#include "widgets/controls.h"
#include "widgets/design/part_words.h"
#include "widgets/design/tones.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

#include <utility>

namespace rowscope {
namespace {

constexpr int margin = 11;
constexpr int removeSize = 20;

} // namespace

PartCard::PartCard(std::size_t place) : m_place(place) {
    setAccessibleName(tr("Part %1").arg(place + 1));
    setCheckable(true);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
    QToolButton* remove = iconButton("close", tr("Remove part %1").arg(place + 1), Role::Link);
    remove->setParent(this);
    remove->setFixedSize(removeSize, removeSize);
    remove->setFocusPolicy(Qt::NoFocus);
    connect(remove, &QToolButton::clicked, this, &PartCard::removeRequested);
    m_remove = remove;
}

void PartCard::setPart(const KeyPart& part) {
    m_lines = {titleOf(part.kind), argumentsOf(part), widthOf(part)};
    setAccessibleDescription(m_lines.join(" · "));
    setToolTip(plainToolTip(toQt(part.text()) + '\n' + purposeOf(part.kind) + '\n' +
                            tr("Click to edit it. Drag it, or press Ctrl+Left or Ctrl+Right, to move it.")));
    updateGeometry();
    update();
}

QSize PartCard::sizeHint() const {
    int widest = QFontMetrics(titleFont()).horizontalAdvance(m_lines.value(0)) + removeSize;
    for (const QString& line : m_lines) widest = std::max(widest, fontMetrics().horizontalAdvance(line));
    return {std::clamp(widest + 2, 96, 220) + 2 * margin, 3 * (fontMetrics().height() + 3) + 2 * margin - 2};
}

void PartCard::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath outline;
    outline.addRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    painter.setBrush(isChecked() ? colors().selection : colors().base);
    painter.setPen(hasFocus() || underMouse() ? colors().accent : colors().border);
    painter.drawPath(outline);
    QPainterPath top;
    top.addRect(0, 0, width(), 4);
    painter.fillPath(outline.intersected(top), seriesColor(m_place));
    QRect area(margin, margin, width() - 2 * margin, fontMetrics().height() + 3);
    for (qsizetype line = 0; line < m_lines.size(); ++line) {
        painter.setFont(line == 0 ? titleFont() : font());
        painter.setPen(line == 2 ? colors().muted : colors().text);
        painter.drawText(area, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(m_lines[line], Qt::ElideMiddle, area.width()));
        area.translate(0, area.height());
    }
}

void PartCard::resizeEvent(QResizeEvent*) {
    m_remove->move(width() - removeSize - 5, margin - 1);
}

void PartCard::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Delete || key == Qt::Key_Backspace)
        emit removeRequested();
    else if (key == Qt::Key_Return || key == Qt::Key_Enter)
        click();
    else if ((key == Qt::Key_Left || key == Qt::Key_Right) && event->modifiers().testFlag(Qt::ControlModifier))
        emit stepRequested(key == Qt::Key_Left ? -1 : 1);
    else
        QAbstractButton::keyPressEvent(event);
}

void PartCard::mousePressEvent(QMouseEvent* event) {
    m_grip = event->pos();
    QAbstractButton::mousePressEvent(event);
}

void PartCard::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton)) return;
    m_isDragged |= (event->pos() - m_grip).manhattanLength() >= QApplication::startDragDistance();
    if (!m_isDragged) return;
    const QPoint pointer = mapToParent(event->pos());
    setDown(false);
    raise();
    move(pointer.x() - m_grip.x(), std::clamp(pointer.y() - m_grip.y(), 0, parentWidget()->height() - height()));
    emit dragged(pointer);
}

void PartCard::mouseReleaseEvent(QMouseEvent* event) {
    QAbstractButton::mouseReleaseEvent(event);
    if (std::exchange(m_isDragged, false)) emit dropped(mapToParent(event->pos()));
}

QFont PartCard::titleFont() const {
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    return bold;
}

} // namespace rowscope
