#include "widgets/grid/staged_bar.h"

#include "widgets/controls.h"
#include "widgets/text.h"

namespace rowscope {

StagedBar::StagedBar(QAction* review, QAction* discard, QAction* commit, QWidget* parent)
    : QFrame(parent), m_total(label({}, Role::Strong)), m_kinds(label({}, Role::Muted)) {
    setRole(this, Role::Staged);
    rowOf({m_total, m_kinds, nullptr, actionButton(review, tr("Review as shell commands")),
           actionButton(discard, tr("Discard")), actionButton(commit, tr("Commit  Ctrl+S"), Role::Primary)},
          this, {12, 7, 12, 7}, 8);
    hide();
}

void StagedBar::setCounts(std::size_t puts, std::size_t deletes, std::size_t increments) {
    QStringList kinds;
    if (puts > 0) kinds += countText(puts, tr("put"), tr("puts"));
    if (deletes > 0) kinds += countText(deletes, tr("delete"), tr("deletes"));
    if (increments > 0) kinds += countText(increments, tr("increment"), tr("increments"));
    m_total->setText(countText(puts + deletes + increments, tr("staged change"), tr("staged changes")));
    m_kinds->setText(kinds.join(", "));
    setHidden(kinds.isEmpty());
}

} // namespace rowscope
