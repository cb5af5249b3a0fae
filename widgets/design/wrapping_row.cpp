#include "widgets/design/wrapping_row.h"

namespace rowscope {

WrappingRow::WrappingRow(QWidget* parent, QSize gap) : QLayout(parent), m_gap(gap) {
    setContentsMargins({});
}

WrappingRow::~WrappingRow() {
    qDeleteAll(m_items);
}

QSize WrappingRow::minimumSize() const {
    QSize largest(0, 0);
    for (const QLayoutItem* item : m_items) largest = largest.expandedTo(item->sizeHint());
    return largest.grownBy(contentsMargins());
}

void WrappingRow::setGeometry(const QRect& area) {
    QLayout::setGeometry(area);
    arrange(area, true);
}

// Returns the height that it takes. All lines are as high as the highest widget.
int WrappingRow::arrange(const QRect& area, bool moves) const {
    const QMargins margins = contentsMargins();
    const QRect room = area.marginsRemoved(margins);
    const int lineHeight = minimumSize().shrunkBy(margins).height();
    QPoint at = room.topLeft();
    for (QLayoutItem* item : m_items) {
        if (item->isEmpty()) continue;
        const QSize size = item->sizeHint();
        if (at.x() > room.left() && at.x() + size.width() > room.right() + 1)
            at = {room.left(), at.y() + lineHeight + m_gap.height()};
        if (moves) item->setGeometry({at + QPoint(0, (lineHeight - size.height()) / 2), size});
        at.rx() += size.width() + m_gap.width();
    }
    return at.y() + lineHeight + margins.bottom() - area.top();
}

} // namespace rowscope
