#include "widgets/design/split_finding.h"

#include "widgets/controls.h"
#include "widgets/text.h"

namespace rowscope {

SplitFinding::SplitFinding(QWidget* parent)
    : QFrame(parent), m_headline(label({}, Role::Strong)), m_detail(paragraph()), m_buttons(rowOf({})) {
    setRole(this, Role::Card);
    setAccessibleName(tr("Verdict on the splits"));
    QHBoxLayout* row = rowOf({}, this, {12, 8, 12, 8}, 12);
    row->addLayout(columnOf({m_headline, m_detail}, nullptr, {}, 2), 1);
    row->addLayout(m_buttons);
}

void SplitFinding::setReview(const SplitReview& review, const QString& hint) {
    setRole(this, review.verdict == SplitReview::Verdict::Unreachable ? Role::Problem : Role::Card);
    m_headline->setText(toQt(review.headline));
    m_detail->setText((toQt(review.detail) + ' ' + hint).trimmed());
    m_detail->setVisible(!m_detail->text().isEmpty());

    // New buttons would take the focus away.
    const bool hasSameButtons = std::ranges::equal(review.fixes, m_fixes, {}, &SplitFix::name, &SplitFix::name);
    m_fixes = review.fixes;
    if (hasSameButtons) return;
    clearLayout(*m_buttons);
    for (std::size_t index = 0; const SplitFix& fix : review.fixes) {
        QPushButton* choose = button(toQt(fix.name));
        connect(choose, &QPushButton::clicked, this, [this, i = index++] { emit fixChosen(m_fixes.at(i)); });
        m_buttons->addWidget(choose);
        choose->show();
    }
    orderTabStops(*parentWidget());
}

} // namespace rowscope
