#include "app/studio/frame/design_list.h"

#include "app/studio/core/studio.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QListWidget>
#include <QMenu>

namespace rowscope {
namespace {

constexpr int idRole = Qt::UserRole;
constexpr int hasDraftRole = Qt::UserRole + 1;

} // namespace

DesignList::DesignList(Studio& studio) : m_studio(studio) {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    // Queued, because a click on an item can be what changed the shelf.
    connect(&studio.designs(), &DesignShelf::changed, this, &DesignList::fill, Qt::QueuedConnection);
    fill();
}

void DesignList::reveal(const QString& id) {
    m_current = id;
    if (!m_list) return;
    m_list->clearSelection();
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->data(idRole) == id) m_list->setCurrentRow(row, QItemSelectionModel::Select);
    }
}

void DesignList::build() {
    m_list = named(withRole(new QListWidget, Role::Bare), tr("Designs"));
    m_list->setIconSize({16, 16});
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QLabel* title = label(tr("Designs"), Role::Heading);
    title->setContentsMargins(6, 0, 0, 0);
    columnOf({title, m_list}, this, {4, 4, 0, 8}, 4);
    const auto open = [this](const QListWidgetItem* item) {
        emit m_studio.designRequested(item->data(idRole).toString());
    };
    connect(m_list, &QListWidget::itemClicked, this, open);
    connect(m_list, &QListWidget::itemActivated, this, open);
    connect(m_list, &QWidget::customContextMenuRequested, this, &DesignList::showMenu);
}

void DesignList::fill() {
    std::vector<ShelvedDesign> designs;
    try {
        designs = m_studio.designs().all();
    } catch (const Error& error) {
        emit m_studio.failed(messageOf(error));
    }
    if (designs.empty() || parent()) setHidden(designs.empty());
    if (designs.empty()) return;
    if (!m_list) build();
    m_list->clear();
    const int lineHeight = fontMetrics().height() + 13;
    for (const ShelvedDesign& design : designs) {
        auto* item = new QListWidgetItem(icon("design"), design.title(), m_list);
        item->setSizeHint({1, lineHeight});
        item->setData(idRole, design.id);
        item->setData(hasDraftRole, !design.draft.isEmpty());
        item->setToolTip(plainToolTip(design.file.isEmpty() ? tr("Not saved in a file yet") : design.file));
    }
    m_list->setFixedHeight(std::min(m_list->count(), 7) * lineHeight);
    reveal(m_current);
}

void DesignList::showMenu(const QPoint& at) {
    using enum Command;
    QMenu* menu =
        m_studio.commands().popUp(this, m_list->mapToGlobal(at), {NewDesign, DesignFromTemplate, OpenDesignFile});
    const QListWidgetItem* item = m_list->itemAt(at);
    // A draft goes only by closing its tab, which asks first.
    if (!item || item->data(hasDraftRole).toBool()) return;
    menu->addSeparator();
    menu->addAction(tr("Remove from the list (the file stays)"), this, [this, id = item->data(idRole).toString()] {
        try {
            m_studio.designs().remove(id);
        } catch (const Error& error) {
            emit m_studio.failed(messageOf(error));
        }
    });
}

} // namespace rowscope
