#include "widgets/design/part_source_list.h"

#include "widgets/style/role.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QKeyEvent>
#include <QMimeData>
#include <QPainter>
#include <QStyledItemDelegate>

namespace rowscope {
namespace {

constexpr int detailRole = Qt::AccessibleDescriptionRole;
constexpr int toneRole = Qt::UserRole;

int lineHeight(const QFontMetrics& metrics) {
    return metrics.height() + 8;
}

struct DraggedPart : QMimeData {
    KeyPart part;
};

class EntryDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
        return {100, lineHeight(option.fontMetrics)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool isEnabled = option.state.testFlag(QStyle::State_Enabled);
        if (isEnabled && option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus))
            painter->fillRect(option.rect, colors().selection);
        icon("grip").paint(painter, QRect(option.rect.left() + 6, option.rect.center().y() - 7, 16, 16));
        QRect area = option.rect.adjusted(24, 0, -10, 0);
        const QString detail = index.data(detailRole).toString();
        painter->save();
        painter->setFont(smallFont());
        painter->setPen(colorOf(static_cast<Tone>(index.data(toneRole).toInt())));
        painter->drawText(area, Qt::AlignRight | Qt::AlignVCenter, detail);
        area.adjust(0, 0, -painter->fontMetrics().horizontalAdvance(detail) - 4, 0);
        painter->setFont(option.font);
        painter->setPen(isEnabled ? colors().text : colors().faint);
        painter->drawText(area, Qt::AlignVCenter,
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, area.width()));
        painter->restore();
    }
};

} // namespace

PartSourceList::PartSourceList(QWidget* parent) : QListWidget(parent) {
    setRole(this, Role::Bare);
    setItemDelegate(new EntryDelegate(this));
    setDragDropMode(DragOnly);
    setDefaultDropAction(Qt::CopyAction);
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::PointingHandCursor);
    connect(this, &QListWidget::clicked, this, [this](const QModelIndex& index) {
        clearSelection();
        emit chosen(m_entries[index.row()].part());
    });
}

void PartSourceList::setEntries(std::vector<Entry> entries) {
    clear();
    m_entries = std::move(entries);
    for (const Entry& entry : m_entries) {
        auto* item = new QListWidgetItem(entry.text, this);
        item->setData(detailRole, entry.detail);
        item->setData(toneRole, static_cast<int>(entry.tone));
        item->setToolTip(plainToolTip(entry.tip));
    }
    updateGeometry();
}

QSize PartSourceList::sizeHint() const {
    return {100, std::min(count(), 14) * lineHeight(fontMetrics())};
}

QSize PartSourceList::minimumSizeHint() const {
    return {100, std::min(count(), 3) * lineHeight(fontMetrics())};
}

std::optional<KeyPart> PartSourceList::partIn(const QMimeData& dragged) {
    const auto* ours = dynamic_cast<const DraggedPart*>(&dragged);
    return ours ? std::optional(ours->part) : std::nullopt;
}

QMimeData* PartSourceList::mimeData(const QList<QListWidgetItem*>& items) const {
    auto* dragged = new DraggedPart;
    dragged->part = m_entries[row(items.front())].part();
    dragged->setData("application/x-rowscope-key-part", QByteArray::fromStdString(dragged->part.text()));
    return dragged;
}

void PartSourceList::keyPressEvent(QKeyEvent* event) {
    const bool chooses =
        event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space;
    if (chooses && currentRow() >= 0)
        emit chosen(m_entries[currentRow()].part());
    else
        QListWidget::keyPressEvent(event);
}

void PartSourceList::focusOutEvent(QFocusEvent* event) {
    clearSelection();
    QListWidget::focusOutEvent(event);
}

} // namespace rowscope
