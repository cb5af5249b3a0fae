#include "widgets/editors/version_list.h"

#include "widgets/controls.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace rowscope {
namespace {

constexpr int padding = 9;
constexpr int gap = 6;
constexpr int mostCardsShown = 6;

int cardHeight() {
    return 2 * QFontMetrics(fixedFont()).height() + 2 * padding + gap;
}

} // namespace

class VersionList::Card : public QStyledItemDelegate {
public:
    explicit Card(VersionList* list) : QStyledItemDelegate(list), m_list(list) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {0, cardHeight()}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Version& version = m_list->m_versions[index.row()];
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const QRect card = option.rect.adjusted(0, 0, 0, -gap);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(selected || option.state.testFlag(QStyle::State_HasFocus) ? colors().accent : colors().border);
        painter->setBrush(selected ? colors().selection : colors().base);
        if (version.deleted) painter->setBrush(colors().staged);
        painter->drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);

        QRect line = card.adjusted(padding, padding - 2, -padding, 0);
        line.setHeight(QFontMetrics(fixedFont()).height());
        painter->setFont(option.font);
        painter->setPen(colors().muted);
        painter->drawText(line, Qt::AlignLeft, version.time);
        const bool offersRestore = version.state.isEmpty() && m_list->m_canRestore;
        painter->setPen(offersRestore ? colors().accent : colors().success);
        if (version.deleted) painter->setPen(colors().danger);
        painter->drawText(line, Qt::AlignRight, offersRestore ? VersionList::tr("Restore") : version.state);
        ValueLook value = version.value;
        value.alignRight = false;
        paintValue(*painter, line.translated(0, line.height() + 4), value, colors().text, version.deleted);
        painter->restore();
    }

private:
    VersionList* m_list;
};

VersionList::VersionList(QWidget* parent) : QListWidget(parent) {
    setRole(this, Role::Bare);
    setAccessibleName(tr("Versions"));
    setItemDelegate(new Card(this));
    setSelectionMode(ExtendedSelection);
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void VersionList::setVersions(const std::vector<Version>& versions, bool canRestore) {
    clear();
    m_versions = versions;
    m_canRestore = canRestore;
    for (const Version& version : versions) addItem(version.time + ' ' + version.value.text);
    setFixedHeight(cardHeight() * std::min(count(), mostCardsShown));
}

std::vector<int> VersionList::selectedVersions() const {
    std::vector<int> rows;
    for (int row = 0; row < count(); ++row) {
        if (item(row)->isSelected()) rows.push_back(row);
    }
    return rows;
}

QRect VersionList::restoreArea(int version) const {
    if (!m_canRestore || !m_versions[version].state.isEmpty()) return {};
    QRect area = visualItemRect(item(version));
    area.setLeft(area.right() - fontMetrics().horizontalAdvance(tr("Restore")) - 2 * padding);
    area.setHeight(area.height() / 2);
    return area;
}

void VersionList::mouseReleaseEvent(QMouseEvent* event) {
    QListWidget::mouseReleaseEvent(event);
    const int version = indexAt(event->pos()).row();
    if (event->button() == Qt::LeftButton && version >= 0 && restoreArea(version).contains(event->pos()))
        emit restoreRequested(version);
}

} // namespace rowscope
