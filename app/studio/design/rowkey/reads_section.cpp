#include "app/studio/design/rowkey/reads_section.h"

#include "app/studio/core/studio.h"
#include "app/studio/design/open_design.h"
#include "widgets/controls.h"
#include "widgets/design/query_form.h"
#include "widgets/design/read_cost_table.h"
#include "widgets/frame/form_dialog.h"
#include "widgets/text.h"

#include <QLineEdit>

namespace rowscope {

QWidget* newReadsSection(OpenDesign& design) {
    auto* section = new QWidget;
    auto* costs = new ReadCostTable;
    QLabel* hint = paragraph(
        OpenDesign::tr("List the reads that your application will make, to see which are gets, scans or full scans."),
        Role::Muted);
    QPushButton* add =
        actionButton(design.studio().commands().action(Command::AddQuery), OpenDesign::tr("+ Add a query"), Role::Link);
    columnOf({costs, hint}, section, {}, 4)
        ->insertLayout(0, rowOf({label(OpenDesign::tr("What your reads will cost"), Role::Heading), add, nullptr},
                                nullptr, {}, 12));

    const auto show = [&design, costs, hint] {
        if (!design.isForecastCurrent()) return;
        const std::vector<NamedQuery>& queries = design.design().queries;
        costs->setCosts(queries, *design.forecast());
        costs->setHidden(queries.empty());
        hint->setVisible(queries.empty());
    };
    show();
    QObject::connect(&design, &OpenDesign::forecastChanged, section, show);
    // The table trails the design for a moment, and its lines may then be other queries.
    QObject::connect(costs, &ReadCostTable::editRequested, section, [&design, section](std::size_t index) {
        if (design.isForecastCurrent()) editQuery(design, index, *section);
    });
    QObject::connect(costs, &ReadCostTable::removeRequested, section, [&design](std::size_t index) {
        if (!design.isForecastCurrent()) return;
        design.edit(OpenDesign::tr("Remove a query"),
                    [index](Design& changed) { changed.queries.erase(changed.queries.begin() + index); });
    });
    return section;
}

void editQuery(OpenDesign& design, std::optional<std::size_t> index, QWidget& parent) {
    const NamedQuery before = index ? design.design().queries[*index] : NamedQuery();
    auto* dialog = new FormDialog(&parent, index ? OpenDesign::tr("Edit the query") : OpenDesign::tr("Add a query"),
                                  index ? OpenDesign::tr("Apply") : OpenDesign::tr("Add"),
                                  OpenDesign::tr("What does the reader know? The values come from the sample."));
    auto* form = new QueryForm(design.sample(), before.query);
    form->setMinimumWidth(760);
    dialog->insertAboveFields(form);
    QLineEdit* name = dialog->addField(OpenDesign::tr("Name"), new QLineEdit(toQt(before.name)));
    name->setPlaceholderText(OpenDesign::tr("Optional"));
    const auto addCondition = [form, fields = design.design().layout.key.fields()] { form->addCondition(fields); };
    if (!index) addCondition();
    QObject::connect(form, &QueryForm::conditionRequested, form, addCondition);
    dialog->onAccept([&design, index, form, name] {
        const NamedQuery after{name->text().trimmed().toStdString(), form->query()};
        design.edit(index ? OpenDesign::tr("Edit a query") : OpenDesign::tr("Add a query"), [&](Design& changed) {
            (index ? changed.queries[*index] : changed.queries.emplace_back()) = after;
        });
    });
    dialog->open();
}

} // namespace rowscope
