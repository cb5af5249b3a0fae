#include "widgets/design/read_cost_table.h"

#include "widgets/controls.h"
#include "widgets/design/forecast_card.h"
#include "widgets/text.h"

#include <QRegularExpression>

namespace rowscope {
namespace {

Tone toneOf(const ReadCost& cost) {
    if (!cost.problem.empty()) return Tone::Muted;
    if (cost.isServed) return Tone::Good;
    return cost.plan.access == QueryPlan::Access::FullScan ? Tone::Bad : Tone::Caution;
}

// A label clips a word that is wider than it, so long ones get places to break.
QString breakable(QString text) {
    static const QRegularExpression longRun(R"(([^\s\p{M}]{14})(?=[^\s\p{M}]{4}))");
    return text.replace(longRun, QString("\\1") + QChar(0x200B));
}

} // namespace

ReadCostTable::ReadCostTable(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Read costs"));
    columnOf({}, this);
}

void ReadCostTable::setCosts(const std::vector<NamedQuery>& queries, const Forecast& forecast) {
    const std::size_t keys = 1 + forecast.candidates.size();
    if (m_lines.size() != queries.size() + 1 || m_lines.front().size() != keys + 1) rebuild(queries.size(), keys);
    m_lines[0][0]->say(tr("Query"), Tone::Plain);
    for (std::size_t query = 0; query < queries.size(); ++query) {
        m_lines[query + 1][0]->say(breakable(toQt(queries[query].title())), Tone::Plain);
        m_lines[query + 1][0]->setToolTip(plainToolTip(toQt(queries[query].query.text())));
    }
    for (std::size_t key = 0; key < keys; ++key) {
        const KeyForecast& tried = key == 0 ? forecast.key : forecast.candidates[key - 1];
        const QString name = nameOfKey(key == 0 ? std::nullopt : std::optional(key - 1));
        m_lines[0][key + 1]->say(name, Tone::Plain);
        m_lines[0][key + 1]->setToolTip(plainToolTip(toQt(tried.recipe.text())));
        for (std::size_t query = 0; query < queries.size(); ++query) {
            ToneLabel* cell = named(m_lines[query + 1][key + 1], tr("Query %1 with %2").arg(query + 1).arg(name));
            if (query < tried.reads.size())
                cell->say(toQt(tried.reads[query].text()), toneOf(tried.reads[query]));
            else
                cell->say("–", Tone::Muted);
        }
    }
}

void ReadCostTable::rebuild(std::size_t queries, std::size_t keys) {
    clearLayout(*layout());
    m_lines.assign(queries + 1, {});
    for (std::size_t line = 0; line <= queries; ++line) {
        auto* frame = withRole(new QFrame, line == 0 ? Role::Top : Role::Bar);
        QHBoxLayout* row = rowOf({}, frame, {10, 1, 2, 2}, 12);
        for (std::size_t column = 0; column <= keys; ++column) {
            ToneLabel* cell = m_lines[line].emplace_back(new ToneLabel);
            if (line == 0) setRole(cell, Role::Strong);
            row->addWidget(cell, 1);
        }
        QPushButton* edit = named(button(tr("Edit…"), Role::Link), tr("Edit query %1").arg(line));
        QToolButton* remove = iconButton("close", tr("Remove query %1").arg(line), Role::Link);
        auto* buttons = new QWidget;
        rowOf({edit, remove}, buttons, {}, 0);
        row->addWidget(buttons);
        if (line == 0) { // it only keeps the titles in line with the cells
            QSizePolicy policy = buttons->sizePolicy();
            policy.setRetainSizeWhenHidden(true);
            buttons->setSizePolicy(policy);
            buttons->hide();
        }
        connect(edit, &QPushButton::clicked, this, [this, line] { emit editRequested(line - 1); });
        connect(remove, &QToolButton::clicked, this, [this, line] { emit removeRequested(line - 1); });
        layout()->addWidget(frame);
        frame->show();
    }
}

} // namespace rowscope
