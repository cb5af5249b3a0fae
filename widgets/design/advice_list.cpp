#include "widgets/design/advice_list.h"

#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QPainter>

namespace rowscope {
namespace {

using Severity = Advice::Severity;

QString wordFor(Severity severity) {
    if (severity == Severity::Fault) return AdviceList::tr("Fault");
    return severity == Severity::Warning ? AdviceList::tr("Warning") : AdviceList::tr("Note");
}

// As wide as the longest word, so that the cards' texts line up.
class SeverityLabel : public QLabel {
public:
    explicit SeverityLabel(Severity severity) : QLabel(wordFor(severity)), m_severity(severity) {
        setRole(this, Role::Strong);
        int width = 0;
        for (const Severity any : {Severity::Fault, Severity::Warning, Severity::Note})
            width = std::max(width, fontMetrics().horizontalAdvance(wordFor(any)));
        setFixedWidth(width + 2);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setPen(colors().muted);
        if (m_severity == Severity::Fault) painter.setPen(colors().danger);
        if (m_severity == Severity::Warning) painter.setPen(colors().escape);
        painter.drawText(rect(), Qt::AlignLeft | Qt::AlignTop, text());
    }

private:
    Severity m_severity;
};

} // namespace

AdviceList::AdviceList(Buttons buttons, QWidget* parent) : QWidget(parent), m_buttons(buttons) {
    setAccessibleName(tr("Advice"));
    columnOf({}, this, {}, 6);
}

void AdviceList::setAdvice(const std::vector<Advice>& advice, const std::vector<KeyRecipe>& candidates) {
    // New cards would take the focus and the selection away.
    if (advice == m_advice && candidates == m_candidates) return;
    m_candidates = candidates;
    m_advice = advice;
    clearLayout(*layout());
    for (const Advice& finding : advice) {
        QWidget* card = cardOf(finding);
        layout()->addWidget(card);
        card->show();
    }
}

QWidget* AdviceList::cardOf(const Advice& advice) {
    auto* card = named(withRole(new QFrame, Role::Card), toQt(advice.rule));
    QHBoxLayout* row = rowOf({new SeverityLabel(advice.severity)}, card, {12, 8, 12, 8}, 10);
    QVBoxLayout* words = columnOf({paragraph(messageOf(advice.evidence)),
                                   paragraph(toQt(advice.reason + ' ' + advice.fix), Role::Muted), nullptr},
                                  nullptr, {}, 2);
    row->addLayout(words, 1);
    if (m_buttons == Buttons::None) return card;

    const auto offer = [this, row](const QString& text, const std::string& tip, const auto& chosen) {
        QPushButton* choose = button(text);
        choose->setToolTip(plainToolTip(toQt(tip)));
        connect(choose, &QPushButton::clicked, this, chosen);
        row->addWidget(choose, 0, Qt::AlignVCenter);
    };
    if (const auto& key = advice.betterKey) {
        QLabel* recipe = named(paragraph(toQt(key->text())), tr("Advised key"));
        recipe->setFont(fixedFont());
        words->insertWidget(2, recipe);
        offer(tr("Use this key"), key->text(), [this, key = *key] { emit keyChosen(key); });
    }
    if (const auto& key = advice.indexKey; key && std::ranges::count(m_candidates, *key) == 0)
        offer(tr("Add as candidate"), key->text(), [this, key = *key] { emit candidateChosen(key); });
    if (const auto& splits = advice.betterSplits)
        offer(tr("Fix the splits"), advice.fix, [this, splits = *splits] { emit splitsChosen(splits); });
    return card;
}

} // namespace rowscope
