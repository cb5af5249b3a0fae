#include "app/studio/design/families_page.h"

#include "app/studio/core/studio.h"
#include "app/studio/design/open_design.h"
#include "app/studio/design/sample_feed.h"
#include "engine/design/advice/design_advice.h"
#include "engine/design/layout_edits.h"
#include "widgets/controls.h"
#include "widgets/design/advice_list.h"
#include "widgets/frame/state_panel.h"
#include "widgets/schema/cell_panel.h"
#include "widgets/schema/family_list.h"
#include "widgets/schema/field_list.h"
#include "widgets/schema/shape_panel.h"
#include "widgets/text.h"

#include <QScrollArea>

namespace rowscope {

FamiliesPage::FamiliesPage(OpenDesign& design)
    : m_design(design), m_studying(design.studio().computers()), m_advising(design.studio().computers()),
      m_state(new StatePanel), m_fields(new FieldList), m_problem(paragraph()), m_cell(new CellPanel),
      m_shapes(new ShapePanel), m_families(new FamilyList), m_advice(new AdviceList(AdviceList::Buttons::Fixes)),
      m_adviceArea(scrolling(m_advice)) {
    auto* content = new QWidget;
    columnOf({m_state, m_fields, m_problem, m_cell, m_shapes, m_families, nullptr}, content, {16, 14, 16, 14}, 16);
    // Apart from the rest, so that it is always in view and never moves a field under the pointer.
    m_advice->layout()->setContentsMargins(16, 8, 16, 8);
    m_adviceArea->hide();
    auto* rule = withRole(new QFrame, Role::Bar);
    rule->setFixedHeight(1);
    // Its keys scroll the page, and it keeps the first focus off a button.
    QScrollArea* page = named(scrolling(content), tr("Families page"));
    page->setFocusPolicy(Qt::TabFocus);
    setFocusProxy(page);
    columnOf({page, rule, m_adviceArea}, this)->setStretch(0, 1);

    page->setFocus();

    connectLayoutEdits();
    connectFamilyEdits();
    connect(m_shapes, &ShapePanel::periodChanged, this, &FamiliesPage::study);
    connect(m_advice, &AdviceList::splitsChosen, this, [this](const SplitPlan& splits) {
        m_design.edit(tr("Fix the splits"), [&splits](Design& changed) { changed.splits = splits; });
    });
    connect(&design, &OpenDesign::designChanged, this, &FamiliesPage::follow);
    connect(&design, &OpenDesign::sampleChanged, this, &FamiliesPage::follow);
    connect(&design, &OpenDesign::forecastChanged, this, &FamiliesPage::advise);
}

void FamiliesPage::connectLayoutEdits() {
    const auto store = [this](const QString& what, const FieldColumn& column, bool isTyped) {
        m_design.edit(
            what.arg(readable(column.field)), [&column](Design& changed) { setColumn(changed.layout, column); },
            isTyped);
        m_cell->showField(column.field);
    };
    connect(m_fields, &FieldList::columnChosen, this,
            [store](const FieldColumn& column) { store(tr("Change how %1 is stored"), column, false); });
    connect(m_fields, &FieldList::qualifierTyped, this,
            [store](const FieldColumn& column) { store(tr("Change the qualifier of %1"), column, true); });
    connect(m_cell, &CellPanel::shortNamesChosen, this, [this] {
        m_design.edit(tr("Shorten the names"),
                      [this](Design& changed) { changed = withShortNames(changed, *m_sample); });
    });
    connect(m_shapes, &ShapePanel::qualifierTyped, this, [this](const std::optional<KeyRecipe>& qualifier) {
        m_design.edit(
            tr("Change the qualifier recipe"), [&qualifier](Design& changed) { changed.layout.qualifier = qualifier; },
            true);
    });
    connect(m_shapes, &ShapePanel::shapeChosen, this, [this](RowShape shape) {
        try {
            m_design.edit(tr("Change the row shape"), [this, shape](Design& changed) {
                changed.layout = reshaped(changed.layout, shape, m_shapes->period(), *m_sample);
            });
        } catch (const Error& error) {
            m_design.notice().refuse(messageOf(error)); // the cards trail the design for a moment
        }
    });
}

void FamiliesPage::connectFamilyEdits() {
    connect(m_families, &FamilyList::familyChanged, this, [this](const Bytes& name, const FamilySchema& family) {
        const bool exists = std::ranges::count(families(), name, &FamilySchema::name) > 0;
        const QString change = family.name == name ? tr("Change family %1").arg(readable(name)) : tr("Rename a family");
        m_design.edit(
            exists ? change : tr("Add a family"),
            [&](Design& changed) {
                changed.families = families(); // with the one that was only implied
                changeFamily(changed, name, family);
            },
            exists);
    });
    connect(m_families, &FamilyList::familyRemoved, this, [this](const Bytes& name, const Bytes& heir) {
        m_design.edit(tr("Remove a family"), [&](Design& changed) { removeFamily(changed, name, heir); });
        m_design.notice().confirm(
            tr("Family %1 was removed. Any fields in it are now in %2.").arg(readable(name), readable(heir)));
    });
}

void FamiliesPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    follow();
}

void FamiliesPage::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    fitAdvice();
}

std::vector<FamilySchema> FamiliesPage::families() const {
    return m_design.design().allFamilies(m_sample ? m_sample->fieldNames() : std::vector<std::string>());
}

void FamiliesPage::follow() {
    if (!isVisible()) return;
    if (m_sample != m_design.sample()) {
        m_sample = m_design.sample();
        m_studying.cancel();
        m_asked.reset();
        m_study.reset();
        if (m_sample) m_fields->setSample(*m_sample);
    }
    const RowLayout& layout = m_design.design().layout;
    m_state->setHidden(m_sample != nullptr);
    m_fields->setVisible(m_sample != nullptr);
    m_shapes->setVisible(m_sample != nullptr);
    m_shapes->setRowLayout(layout);
    m_families->setFamilies(families());
    if (m_sample)
        m_fields->setColumns(columnsOfFields(layout, *m_sample), families(), layout);
    else
        explainNoSample();
    if (!m_study) {
        m_cell->hide();
        m_shapes->setStudy(nullptr);
        setRole(m_problem, Role::Muted);
        m_problem->setText(tr("Measuring the sample's cells…"));
        m_problem->setVisible(m_sample != nullptr);
    }
    orderTabStops(*this);
    study();
    advise();
}

void FamiliesPage::explainNoSample() {
    SampleFeed& feed = m_design.feed();
    const Notice::Choice toRowkey{tr("Go to the Rowkey page"),
                                  [this] { m_design.studio().commands().run(Command::DesignRowkey); }};
    if (feed.state() == SampleFeed::State::Reading) {
        m_state->present(tr("Reading the sample…"));
    } else if (feed.state() == SampleFeed::State::Failed) {
        m_state->present(tr("The sample cannot be read"), feed.problem(),
                         {{tr("Retry"), [&feed] { feed.readAgain(); }}, toRowkey});
    } else {
        m_state->present(
            tr("No sample yet"),
            tr("With a sample from the Rowkey page, you can place its fields here and see what they cost."),
            {toRowkey});
    }
}

void FamiliesPage::study() {
    if (!m_sample) return;
    Question question{m_design.design().layout, {}, m_shapes->period()};
    std::ranges::transform(families(), std::back_inserter(question.families), &FamilySchema::name);
    if (question == m_asked) return;
    m_asked = question;
    const auto take = [this, columns = columnsOfFields(question.layout, *m_sample)](LayoutStudy found) {
        m_study = std::make_shared<const LayoutStudy>(std::move(found));
        showStudy(columns);
        advise();
    };
    m_studying.compute(
        [design = m_design.design(), sample = m_sample, period = question.period](
            const Progress&, const StopToken& stop) { return studyLayout(design, *sample, period, stop); },
        take,
        [take, fields = m_sample->fields.size()](const Error& error) {
            take({std::vector<LayoutStudy::Field>(fields), error.what()});
        });
}

void FamiliesPage::showStudy(const std::vector<FieldColumn>& columns) {
    const bool hasCells = m_study->problem.empty();
    m_fields->setStudy(*m_study);
    setRole(m_problem, m_design.design().layout.key.parts.empty() ? Role::Muted : Role::Error);
    m_problem->setText(messageOf(m_study->problem));
    m_problem->setHidden(hasCells);
    // While a name is being typed it can pass through a mistake, and the page must not jump at each letter.
    m_cell->setEnabled(hasCells);
    m_shapes->setStudy(m_study.get());
    if (!hasCells) return;
    m_cell->setStudy(*m_study, columns, m_design.studio().clock().now());
    m_cell->show();
}

void FamiliesPage::advise() {
    const std::shared_ptr<const Forecast> forecast = m_design.forecast();
    // Findings would come and go while their facts are on the way.
    if (!isVisible() || m_sample != m_design.sample() || m_studying.isRunning() ||
        (forecast && !m_design.isForecastCurrent()))
        return;
    m_advising.compute(
        [design = m_design.design(), sample = m_sample, forecast, study = m_study](const Progress&, const StopToken&) {
            return adviseOnDesign(design, sample.get(), forecast ? forecast->key.keys.get() : nullptr,
                                  study && study->problem.empty() ? &study->rows : nullptr);
        },
        [this](const std::vector<Advice>& advice) {
            m_advice->setAdvice(advice);
            m_adviceArea->setHidden(advice.empty());
            fitAdvice();
        },
        [this](const Error& error) { m_design.notice().warn(messageOf(error)); });
}

void FamiliesPage::fitAdvice() {
    m_adviceArea->setFixedHeight(std::clamp(m_advice->heightForWidth(width()), 0, height() / 4));
}

} // namespace rowscope
