#include "widgets/design/cluster_form.h"

#include "engine/design/simulation.h"
#include "engine/design/sizing.h"
#include "engine/model/quantity_text.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QSpinBox>

namespace rowscope {

ClusterForm::ClusterForm(QWidget* parent) : QFrame(parent), m_fields(new QFormLayout(this)), m_families(new QSpinBox) {
    setRole(this, Role::Card);
    m_fields->setContentsMargins(12, 10, 12, 12);
    m_fields->setHorizontalSpacing(16);
    m_fields->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    m_fields->addRow(label(tr("The table"), Role::Heading));
    addSize(tr("Data, one copy"), &ClusterPlan::dataBytes,
            {"10 GB", "100 GB", "500 GB", "1 TB", "4 TB", "10 TB", "100 TB"});
    addSize(tr("Region size"), &ClusterPlan::regionBytes, {"1 GB", "5 GB", "8 GB", "10 GB", "20 GB", "50 GB"});
    addField(tr("Families"), m_families);
    m_families->setRange(1, 1000);
    connect(m_families, &QSpinBox::valueChanged, this, &ClusterForm::familiesChanged);
    m_fields->addItem(new QSpacerItem(0, 8));
    m_fields->addRow(label(tr("The cluster"), Role::Heading));
    addCount(tr("Servers"), &ClusterPlan::servers, maxSimulatedServers);
    addSize(tr("Heap of each"), &ClusterPlan::heapBytes,
            {"8 GB", "16 GB", "24 GB", "31 GB", "32 GB", "64 GB", "128 GB"});
    addMemstoreShare();
    addSize(tr("Flush size"), &ClusterPlan::flushBytes, {"64 MB", "128 MB", "256 MB", "512 MB"});
    addCount(tr("Replication"), &ClusterPlan::replication, 512);

    const QScopedValueRollback busy(m_isBusy, true);
    for (const auto& show : m_showers) show();
}

void ClusterForm::setPlan(const ClusterPlan& plan) {
    if (m_isBusy || plan == m_plan) return;
    const QScopedValueRollback busy(m_isBusy, true);
    m_plan = plan;
    for (const auto& show : m_showers) show();
}

void ClusterForm::setFamilies(std::size_t count) {
    if (count == m_designFamilies) return;
    m_designFamilies = count;
    m_families->setToolTip(tr("The design has %1. Another count is only tried here.").arg(count));
    m_families->setValue(static_cast<int>(count));
}

std::size_t ClusterForm::families() const {
    return m_families->value();
}

void ClusterForm::addField(const QString& name, QWidget* field) {
    m_fields->addRow(label(name), named(field, name));
}

template <typename Value>
void ClusterForm::take(const QString& name, Value ClusterPlan::* member, Value value) {
    if (m_isBusy) return;
    const QScopedValueRollback busy(m_isBusy, true);
    m_plan.*member = value;
    emit edited(tr("Set “%1”").arg(name), m_plan);
}

void ClusterForm::addCount(const QString& name, std::size_t ClusterPlan::* member, int greatest) {
    auto* field = new QSpinBox;
    field->setRange(1, greatest);
    addField(name, field);
    m_showers.emplace_back([=, this] { field->setValue(static_cast<int>(m_plan.*member)); });
    connect(field, &QSpinBox::valueChanged, this, [=, this](int value) { take<std::size_t>(name, member, value); });
}

void ClusterForm::addSize(const QString& name, std::uint64_t ClusterPlan::* member, const QStringList& choices) {
    auto* field = new QComboBox;
    field->setEditable(true);
    field->setInsertPolicy(QComboBox::NoInsert);
    field->setCompleter(nullptr);
    field->setMinimumContentsLength(10);
    field->addItems(choices);
    addField(name, field);
    m_showers.emplace_back([=, this] {
        const QString text = toQt(exactSize(m_plan.*member));
        field->setCurrentIndex(field->findText(text));
        field->setEditText(text);
    });
    const auto read = [=, this](bool isFinished) {
        try {
            take(name, member, parseSize(field->currentText().toStdString()));
        } catch (const Error& error) {
            if (!isFinished) return;
            // The field must not show what the working does not use.
            field->setEditText(toQt(exactSize(m_plan.*member)));
            emit refused(name + ": " + messageOf(error));
        }
    };
    connect(field, &QComboBox::editTextChanged, this, [read] { read(false); });
    connect(field->lineEdit(), &QLineEdit::editingFinished, this, [read] { read(true); });
}

void ClusterForm::addMemstoreShare() {
    const QString name = tr("Memstore share");
    auto* field = new QDoubleSpinBox;
    field->setRange(0.01, 0.8);
    field->setSingleStep(0.05);
    field->setToolTip(tr("Of the heap: hbase.regionserver.global.memstore.size"));
    addField(name, field);
    m_showers.emplace_back([=, this] { field->setValue(m_plan.memstoreShare); });
    connect(field, &QDoubleSpinBox::valueChanged, this,
            [=, this](double value) { take(name, &ClusterPlan::memstoreShare, value); });
}

} // namespace rowscope
