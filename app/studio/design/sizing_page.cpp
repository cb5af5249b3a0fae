#include "app/studio/design/sizing_page.h"

#include "app/studio/design/open_design.h"
#include "engine/design/sizing.h"
#include "widgets/controls.h"
#include "widgets/design/cluster_form.h"
#include "widgets/design/split_bar.h"
#include "widgets/frame/notice.h"
#include "widgets/text.h"

#include <QComboBox>
#include <QScrollArea>

namespace rowscope {
namespace {

using Method = SplitPlan::Method;

QWidget* cardOf(const Sizing::Step& step) {
    auto* card = named(withRole(new QFrame, Role::Card), toQt(step.name));
    QHBoxLayout* row = rowOf({}, card, {12, 8, 12, 8}, 16);
    row->addLayout(columnOf({label(toQt(step.name), Role::Strong), paragraph("= " + toQt(step.formula), Role::Muted),
                             paragraph("= " + toQt(step.working))},
                            nullptr, {}, 2),
                   1);
    row->addWidget(label(toQt(step.result), Role::Title));
    return card;
}

// The design's own method, unless that would not make as many regions as it is asked for.
Method methodWithCount(const Design& design) {
    const Method own = design.splits.method;
    const bool hasRows =
        !std::holds_alternative<std::monostate>(design.sample.origin) && !design.layout.key.parts.empty();
    const bool isQuantiles =
        own == Method::Quantiles || (own == Method::Automatic && bucketPrefixesOf(design.layout.key).empty());
    if (isQuantiles) return hasRows ? own : Method::Hex;
    if (own != Method::Automatic && own != Method::Buckets && own != Method::Listed) return own;
    return hasRows ? Method::Quantiles : Method::Hex;
}

} // namespace

SizingPage::SizingPage(OpenDesign& design)
    : m_design(design), m_form(new ClusterForm), m_cards(columnOf({}, nullptr, {}, 8)) {
    auto* content = withRole(new QFrame, Role::Page);
    QHBoxLayout* sides = rowOf({}, content, {12, 12, 12, 12}, 12);
    sides->addLayout(columnOf({m_form, nullptr}));
    sides->addLayout(m_cards, 1);
    columnOf({scrolling(content)}, this);
    setFocusProxy(m_form->findChild<QComboBox*>());

    connect(m_form, &ClusterForm::edited, this, [this](const QString& what, const ClusterPlan& plan) {
        m_design.edit(what, [&plan](Design& changed) { changed.cluster = plan; }, true);
    });
    connect(m_form, &ClusterForm::refused, this, [this](const QString& message) { m_design.notice().refuse(message); });
    connect(m_form, &ClusterForm::familiesChanged, this, &SizingPage::showWorking);
    connect(&design, &OpenDesign::designChanged, this, &SizingPage::follow);
    connect(&design, &OpenDesign::sampleChanged, this, &SizingPage::follow);
}

void SizingPage::follow() {
    if (!isVisible()) return;
    const std::shared_ptr<const Sample> sample = m_design.sample();
    m_form->setPlan(m_design.design().cluster);
    m_form->setFamilies(
        m_design.design().allFamilies(sample ? sample->fieldNames() : std::vector<std::string>()).size());
    showWorking();
}

void SizingPage::showEvent(QShowEvent*) {
    follow();
}

void SizingPage::showWorking() {
    clearLayout(*m_cards);
    const auto add = [this](QWidget* card) {
        m_cards->addWidget(card);
        card->show();
    };
    try {
        const Sizing sizing = sizingOf(m_design.design().cluster, m_form->families());
        add(verdictCard(sizing));
        for (const Sizing::Step& step : sizing.steps) add(cardOf(step));
    } catch (const Error& error) {
        auto* card = withRole(new QFrame, Role::Problem);
        columnOf({label(tr("This cannot be sized"), Role::Strong), paragraph(messageOf(error))}, card, {12, 8, 12, 8},
                 2);
        add(card);
    }
    m_cards->addStretch(1);
    orderTabStops(*this);
}

QWidget* SizingPage::verdictCard(const Sizing& sizing) {
    auto* card = named(withRole(new QFrame, sizing.fits() ? Role::Info : Role::Problem), tr("Verdict on the size"));
    QVBoxLayout* lines = columnOf(
        {label(sizing.fits() ? tr("The data fits this cluster") : tr("The data outgrows this cluster"), Role::Strong),
         paragraph(toQt(sizing.verdict))},
        card, {12, 8, 12, 10}, 4);
    for (const std::string& note : sizing.notes) lines->addWidget(paragraph(toQt(note), Role::Muted));

    QHBoxLayout* choices = rowOf({});
    const auto offer = [&](std::size_t regions, const QString& tip) {
        QPushButton* choose = button(tr("Split into %1").arg(countText(regions, tr("region"), tr("regions"))));
        choose->setToolTip(tip);
        connect(choose, &QPushButton::clicked, this, [this, regions] { handOver(regions); });
        choices->addWidget(choose);
    };
    offer(sizing.regions, tr("Gives the Splits page the count that the data needs"));
    if (sizing.regionsByMemory > 0 && sizing.regionsByMemory < sizing.regions)
        offer(sizing.regionsByMemory, tr("Gives the Splits page the count that memory supports"));
    choices->addStretch(1);
    lines->addLayout(choices);
    return card;
}

void SizingPage::handOver(std::size_t regions) {
    const SplitPlan before = m_design.design().splits;
    const Method method = methodWithCount(m_design.design());
    m_design.edit(tr("Take the number of regions from Sizing"), [&](Design& changed) {
        if (method != before.method)
            changed.splits = {.method = method, .alphabet = before.alphabet, .keyLength = before.keyLength};
        changed.splits.regions = regions;
    });
    emit m_design.splitsPageRequested();
    if (method == before.method) return;
    m_design.notice().inform(tr("The method is now “%1”, because “%2” would not have made that many regions.")
                                 .arg(titleOf(method), titleOf(before.method)));
}

} // namespace rowscope
