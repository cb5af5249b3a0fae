#include "widgets/schema/shape_panel.h"

#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/unscrollable.h"

#include <QComboBox>
#include <QLineEdit>

namespace rowscope {
namespace {

QString figuresOf(const RowFacts& rows) {
    const CellTotals all = rows.totals();
    const auto cells = [](std::uint64_t count) {
        return countText(count, ShapePanel::tr("cell"), ShapePanel::tr("cells"));
    };
    return ShapePanel::tr("%1 · %2 · %3\nWidest row: %4, %5")
        .arg(countText(rows.rows, ShapePanel::tr("row"), ShapePanel::tr("rows")), cells(all.cells),
             sizeText(all.bytes()), cells(rows.widest.cells), sizeText(rows.widest.bytes));
}

} // namespace

ShapePanel::ShapePanel(QWidget* parent)
    : QWidget(parent), m_qualifier(named(new QLineEdit, tr("Qualifier recipe"))), m_problem(paragraph({}, Role::Error)),
      m_period(named(new Unscrollable<QComboBox>, tr("Period of a row"))), m_cardRow(new QWidget) {
    m_qualifier->setFont(fixedFont());
    m_qualifier->setPlaceholderText(
        tr("None. One such as offset(time, 1h) goes before each qualifier, and makes rows wide"));
    for (const char* period : {"1m", "10m", "1h", "1d", "1w"}) m_period->addItem(period, qint64{parsePeriod(period)});
    m_period->setCurrentText("1h");

    rowOf({}, m_cardRow, {}, 10);
    addCard(RowShape::Tall, tr("Tall"), tr("A row for each record, which splits anywhere."));
    addCard(RowShape::Wide, tr("Wide"), tr("One atomic get or put, but a row never splits."));
    addCard(RowShape::Bucketed, tr("Time-bucketed"), tr("Wide rows that end with their period."), m_period);
    QVBoxLayout* layout = columnOf({label(tr("Row shape"), Role::Heading), m_cardRow, m_problem}, this, {}, 6);
    layout->insertLayout(2, rowOf({label(tr("Qualifier recipe"), Role::Muted), m_qualifier}, nullptr, {}, 10));
    m_cardRow->hide();
    m_problem->hide();

    connect(m_qualifier, &QLineEdit::textEdited, this, &ShapePanel::takeQualifier);
    connect(m_period, &QComboBox::activated, this, &ShapePanel::periodChanged);
}

void ShapePanel::addCard(RowShape shape, const QString& title, const QString& tradeOff, QWidget* extra) {
    const Card card{withRole(new QFrame, Role::Card), named(paragraph(), tr("%1 recipes").arg(title)),
                    named(paragraph(), tr("%1 figures").arg(title)),
                    named(button({}), tr("Use %1 rows").arg(title.toLower()))};
    card.recipes->setFont(fixedFont());
    card.frame->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // so that the three are equally wide
    QHBoxLayout* head = rowOf({label(title, Role::Strong), nullptr, card.use}, nullptr, {}, 8);
    if (extra) head->insertWidget(1, extra);
    columnOf({paragraph(tradeOff, Role::Muted), card.figures, card.recipes, nullptr}, card.frame, {12, 8, 12, 8}, 4)
        ->insertLayout(0, head);
    static_cast<QBoxLayout*>(m_cardRow->layout())->addWidget(card.frame, 1);
    connect(card.use, &QPushButton::clicked, this, [this, shape] { emit shapeChosen(shape); });
    m_cards.push_back(card);
}

std::int64_t ShapePanel::period() const {
    return m_period->currentData().toLongLong();
}

void ShapePanel::setRowLayout(const RowLayout& layout) {
    // What is being typed keeps its spelling.
    if (layout.qualifier != m_layout.qualifier) {
        m_qualifier->setText(layout.qualifier ? toQt(layout.qualifier->text()) : QString());
        showProblem({});
    }
    const std::optional<std::int64_t> own = bucketPeriodOf(layout);
    if (own && own != m_ownPeriod) {
        if (m_period->findData(qint64{*own}) < 0) m_period->addItem(toQt(formatPeriod(*own)), qint64{*own});
        m_period->setCurrentIndex(m_period->findData(qint64{*own}));
    }
    m_ownPeriod = own;
    m_layout = layout;
}

void ShapePanel::setStudy(const LayoutStudy* study) {
    const bool hasShapes = study && study->problem.empty();
    m_cardRow->setEnabled(hasShapes);
    if (!study || hasShapes) m_cardRow->setVisible(hasShapes);
    if (!hasShapes) return;
    for (std::size_t i = 0; i < m_cards.size(); ++i) {
        const Card& card = m_cards[i];
        const auto& [layout, rows, problem] = study->shapes[i];
        const bool isInUse = problem.empty() && layout == m_layout;
        QStringList recipes{tr("key: %1").arg(toQt(layout.key.text()))};
        if (layout.qualifier) recipes += tr("qualifier: %1").arg(toQt(layout.qualifier->text()));
        card.recipes->setText(problem.empty() ? recipes.join('\n') : QString());
        card.figures->setText(problem.empty() ? figuresOf(rows) : toQt(problem));
        card.use->setText(isInUse ? tr("In use") : tr("Use"));
        card.use->setEnabled(problem.empty() && !isInUse);
    }
}

void ShapePanel::takeQualifier() {
    const std::string text = m_qualifier->text().trimmed().toStdString();
    try {
        m_layout.qualifier = text.empty() ? std::nullopt : std::optional(KeyRecipe::parse(text));
    } catch (const Error& error) {
        showProblem(messageOf(error));
        return;
    }
    showProblem({});
    emit qualifierTyped(std::optional(m_layout.qualifier));
}

void ShapePanel::showProblem(const QString& problem) {
    setRole(m_qualifier, problem.isEmpty() ? Role::None : Role::Invalid);
    m_problem->setText(problem);
    m_problem->setHidden(problem.isEmpty());
}

} // namespace rowscope
