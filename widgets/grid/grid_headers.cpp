#include "widgets/grid/grid_headers.h"

#include "widgets/grid/cell_delegate.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace rowscope {
namespace {

constexpr int typeGap = 6;

QFont titleFont() {
    QFont font;
    font.setWeight(QFont::DemiBold);
    return font;
}

void paintBox(QPainter& painter, const QRect& area) {
    painter.fillRect(area, colors().window);
    painter.setPen(colors().border);
    painter.drawLine(area.bottomLeft(), area.bottomRight());
    painter.drawLine(area.topRight(), area.bottomRight());
}

// Returns the rest of the area.
QRect paintTitle(QPainter& painter, QRect area, const QString& title) {
    QRect used;
    painter.setFont(titleFont());
    painter.setPen(colors().text);
    painter.drawText(area, Qt::AlignVCenter, painter.fontMetrics().elidedText(title, Qt::ElideRight, area.width()),
                     &used);
    area.setLeft(used.right() + typeGap);
    return area;
}

} // namespace

ColumnHeader::ColumnHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) {
    setSectionsClickable(true);
    setMinimumSectionSize(40);
}

QSize ColumnHeader::sizeHint() const {
    const bool hasBand = count() == 0 || !text(0, FamilyRole).isEmpty();
    return {0, (fontMetrics().height() + 10) * (hasBand ? 2 : 1)};
}

int ColumnHeader::titleWidth(int section) const {
    const QFontMetrics title(titleFont());
    const int type = QFontMetrics(smallFont()).horizontalAdvance(text(section, TypeNameRole));
    return std::max(title.horizontalAdvance(text(section, Qt::DisplayRole)) + typeGap + type,
                    title.horizontalAdvance(text(section, FamilyRole)));
}

void ColumnHeader::paintSection(QPainter* painter, const QRect& area, int section) const {
    paintBox(*painter, area);
    QRect inner =
        area.adjusted(cellPadding, text(section, FamilyRole).isEmpty() ? 0 : area.height() / 2, -cellPadding + 2, 0);
    if (model()->headerData(section, Qt::Horizontal, Qt::TextAlignmentRole).toInt() & Qt::AlignRight) {
        inner.setLeft(std::max(inner.left(), inner.right() - titleWidth(section) - 2));
    }
    const QRect rest = paintTitle(*painter, inner, text(section, Qt::DisplayRole));
    painter->setFont(smallFont());
    painter->setPen(colors().muted);
    painter->drawText(rest.adjusted(0, 1, 4, 0), Qt::AlignVCenter, text(section, TypeNameRole));
}

void ColumnHeader::paintEvent(QPaintEvent* event) {
    QHeaderView::paintEvent(event);
    QPainter painter(viewport());
    if (length() - offset() < width()) paintBox(painter, QRect(length() - offset(), 0, width() + 1, height()));
    for (int first = logicalIndexAt(0), last = first; first >= 0 && first < count(); first = ++last) {
        const QString family = text(first, FamilyRole);
        const int left = std::max(0, sectionViewportPosition(first));
        if (family.isEmpty() || left > width()) return;
        while (last + 1 < count() && text(last + 1, FamilyRole) == family) ++last;
        const QRect band(QPoint(left, 0),
                         QPoint(sectionViewportPosition(last) + sectionSize(last) - 1, height() / 2 - 1));
        paintBox(painter, band);
        paintTitle(painter, band.adjusted(cellPadding, 0, 0, 0), family);
    }
}

QString ColumnHeader::text(int section, int role) const {
    return model()->headerData(section, Qt::Horizontal, role).toString();
}

KeyHeader::KeyHeader(QWidget* parent) : QHeaderView(Qt::Vertical, parent) {
    setSectionsClickable(true);
    setSectionResizeMode(Fixed);
    setDefaultSectionSize(QFontMetrics(fixedFont()).height() + 12);
}

void KeyHeader::paintSection(QPainter* painter, const QRect& area, int section) const {
    paintBox(*painter, area);
    const QRect inner = area.adjusted(0, 0, -1, -1);
    painter->fillRect(inner, colors().base);
    const auto look = model()->headerData(section, Qt::Vertical, LookRole).value<CellLook>();
    paintCell(*painter, inner, look, selectionModel()->rowIntersectsSelection(section));
}

KeyCorner::KeyCorner(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
}

void KeyCorner::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    paintBox(painter, rect());
    const int line = fontMetrics().height() + 10;
    paintTitle(painter, QRect(cellPadding, height() - line, width() - cellPadding, line), tr("Rowkey"));
}

void KeyCorner::mousePressEvent(QMouseEvent* event) {
    event->accept();
}

void KeyCorner::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton)
        m_onEdge = event->pos().x() > width() - 8;
    else if (m_onEdge)
        emit widthDragged(event->pos().x());
    setCursor(m_onEdge ? Qt::SplitHCursor : Qt::ArrowCursor);
}

} // namespace rowscope
