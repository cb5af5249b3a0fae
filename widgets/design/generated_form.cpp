#include "widgets/design/generated_form.h"

#include "engine/design/key_recipe.h"
#include "engine/design/sample.h"
#include "engine/model/byte_text.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QScopedValueRollback>
#include <QSpinBox>

namespace rowscope {
namespace {

using Kind = GeneratedField::Kind;

constexpr Timestamp firstTime = 1'767'225'600'000; // the start of 2026

GeneratedField usualField(const std::string& name, Kind kind) {
    switch (kind) {
    case Kind::Sequence: return {name, kind};
    case Kind::RisingTime: return {name, kind, firstTime, 1000};
    case Kind::List: return {.name = name, .kind = kind, .values = {"north", "south", "east", "west"}};
    default: return {.name = name, .kind = kind, .count = 1000};
    }
}

std::int64_t wholeNumberIn(const QLineEdit& field) {
    const std::string text = field.text().trimmed().toStdString();
    const std::optional<std::int64_t> number = parseNumber<std::int64_t>(text);
    if (!number) refuse("{} must be a whole number, and {} is not.", field.accessibleName().toStdString(), quote(text));
    return *number;
}

} // namespace

GeneratedForm::GeneratedForm(GeneratedSource source, QWidget* parent)
    : QWidget(parent), m_source(std::move(source)), m_list(named(withRole(new QListWidget, Role::Card), tr("Fields"))),
      m_form(new QFormLayout), m_records(named(new QSpinBox, tr("Rows"))), m_name(new QLineEdit), m_kind(new QComboBox),
      m_first(new QLineEdit), m_step(new QLineEdit), m_count(new QSpinBox), m_repeat(new QSpinBox),
      m_values(new QLineEdit), m_follows(new QComboBox), m_pattern(new QLineEdit) {
    if (m_source.fields.empty()) m_source.fields = starterFields().fields;
    m_records->setRange(1, static_cast<int>(SampleBuilder::maxRecords));
    m_records->setSingleStep(10'000);
    m_records->setValue(static_cast<int>(std::min<std::uint64_t>(m_source.records, SampleBuilder::maxRecords)));
    m_kind->addItems({tr("Sequence"), tr("Rising time"), tr("Uniform: all equally often"), tr("Zipf: a few very often"),
                      tr("List")});
    m_count->setRange(0, INT_MAX);
    m_count->setSpecialValueText(tr("No limit"));
    m_repeat->setRange(1, INT_MAX);
    m_values->setPlaceholderText(tr("With commas between them"));
    m_pattern->setPlaceholderText(tr("Such as M-{:6}: the value with 6 digits. {name} is an earlier field."));
    const auto add = [this](const QString& name, QWidget* field) { m_form->addRow(name, named(field, name)); };
    add(tr("Name"), m_name);
    add(tr("Kind"), m_kind);
    add(tr("First"), m_first);
    add(tr("Step"), m_step);
    add(tr("Different values"), m_count);
    add(tr("Values"), m_values);
    add(tr("Rows with each"), m_repeat);
    add(tr("Decided by"), m_follows);
    add(tr("Pattern"), m_pattern);

    QPushButton* more = button(tr("Add a field"));
    QPushButton* remove = button(tr("Remove"));
    m_list->setFixedWidth(200);
    m_list->setMinimumHeight(210);
    QVBoxLayout* left = columnOf({m_list}, nullptr, {}, 6);
    left->addLayout(rowOf({more, remove}));
    left->addLayout(rowOf({label(tr("Rows")), m_records}));
    QHBoxLayout* both = rowOf({}, this, {}, 16);
    both->addLayout(left);
    both->addLayout(m_form, 1);
    for (const GeneratedField& field : m_source.fields) m_list->addItem(toQt(field.name));

    connect(more, &QPushButton::clicked, this, &GeneratedForm::addField);
    connect(remove, &QPushButton::clicked, this, &GeneratedForm::removeField);
    connect(this, &GeneratedForm::changed, remove, [this, remove] { remove->setEnabled(m_list->count() > 1); });
    connect(m_list, &QListWidget::currentRowChanged, this, &GeneratedForm::showField);
    connect(m_kind, &QComboBox::activated, this, &GeneratedForm::changeKind);
    connect(m_follows, &QComboBox::activated, this, &GeneratedForm::readField);
    for (const QLineEdit* field : {m_name, m_first, m_step, m_values, m_pattern})
        connect(field, &QLineEdit::textEdited, this, &GeneratedForm::readField);
    for (const QSpinBox* field : {m_records, m_count, m_repeat})
        connect(field, &QSpinBox::valueChanged, this, &GeneratedForm::readField);
    m_list->setCurrentRow(0);
}

GeneratedSource GeneratedForm::source() const {
    if (!m_problem.empty()) refuse("{}", m_problem);
    return m_source;
}

void GeneratedForm::addField() {
    std::string name;
    for (std::size_t number = m_source.fields.size() + 1;
         name.empty() || std::ranges::count(m_source.fields, name, &GeneratedField::name) > 0; ++number)
        name = fmt::format("field{}", number);
    m_source.fields.push_back(usualField(name, Kind::Uniform));
    m_list->addItem(toQt(name));
    m_list->setCurrentRow(m_list->count() - 1);
}

void GeneratedForm::removeField() {
    const auto gone = m_source.fields.begin() + m_list->currentRow();
    for (GeneratedField& field : m_source.fields) {
        if (field.follows == gone->name) field.follows.clear();
    }
    m_source.fields.erase(gone);
    {
        const QSignalBlocker quiet(m_list);
        delete m_list->currentItem();
    }
    showField();
}

void GeneratedForm::changeKind() {
    GeneratedField& field = m_source.fields[m_list->currentRow()];
    const auto kind = static_cast<Kind>(m_kind->currentIndex());
    if (kind != field.kind) field = usualField(field.name, kind);
    showField();
}

void GeneratedForm::showField() {
    const QScopedValueRollback showing(m_isShowing, true);
    const GeneratedField& field = m_source.fields[m_list->currentRow()];
    const bool isTime = field.kind == Kind::RisingTime;
    const bool isList = field.kind == Kind::List;
    m_name->setText(toQt(field.name));
    m_kind->setCurrentIndex(static_cast<int>(field.kind));
    m_first->setText(isTime ? toQt(formatTime(field.first, TimeStyle::Utc)) : QString::number(field.first));
    m_step->setText(isTime ? toQt(formatPeriod(field.step)) : QString::number(field.step));
    m_count->setValue(static_cast<int>(std::min<std::int64_t>(field.count, INT_MAX)));
    m_repeat->setValue(static_cast<int>(std::min<std::int64_t>(field.repeat, INT_MAX)));
    QStringList values;
    for (const std::string& value : field.values) values += toQt(value);
    m_values->setText(values.join(", "));
    m_pattern->setText(toQt(field.pattern));
    m_follows->clear();
    m_follows->addItem(tr("Chance alone"));
    for (int earlier = 0; earlier < m_list->currentRow(); ++earlier) m_follows->addItem(m_list->item(earlier)->text());
    m_follows->setCurrentText(toQt(field.follows));
    for (QWidget* setting : std::initializer_list<QWidget*>{m_first, m_step, m_count})
        m_form->setRowVisible(setting, !isList);
    m_form->setRowVisible(m_values, isList);
    m_form->setRowVisible(m_follows, !isTime && field.kind != Kind::Sequence);
    m_problem.clear();
    emit changed();
}

void GeneratedForm::readField() {
    if (m_isShowing) return;
    GeneratedField& field = m_source.fields[m_list->currentRow()];
    const std::string name = m_name->text().trimmed().toStdString();
    for (GeneratedField& other : m_source.fields) {
        if (!other.follows.empty() && other.follows == field.name && !name.empty()) other.follows = name;
    }
    if (!name.empty()) field.name = name;
    m_list->currentItem()->setText(toQt(field.name));
    m_source.records = m_records->value();
    if (m_count->value() < INT_MAX) field.count = m_count->value();
    field.repeat = m_repeat->value();
    field.follows = m_follows->currentIndex() > 0 ? m_follows->currentText().toStdString() : std::string();
    field.pattern = m_pattern->text().toStdString();
    if (m_values->isModified()) { // or a value with a comma of its own would be split
        field.values.clear();
        for (const QString& value : m_values->text().split(',', Qt::SkipEmptyParts))
            field.values.push_back(value.trimmed().toStdString());
    }
    try {
        const bool isTime = field.kind == Kind::RisingTime;
        field.first = isTime ? parseTime(m_first->text().toStdString(), TimeStyle::Utc) : wholeNumberIn(*m_first);
        field.step = isTime ? parsePeriod(m_step->text().toStdString()) : wholeNumberIn(*m_step);
        m_problem.clear();
    } catch (const Error& error) {
        m_problem = error.what();
    }
    emit changed();
}

GeneratedSource starterFields() {
    return {{
        {.name = "device", .kind = Kind::Sequence, .count = 200, .pattern = "D-{:4}"},
        {.name = "time", .kind = Kind::RisingTime, .first = firstTime, .step = 60'000, .repeat = 200},
        {.name = "value", .kind = Kind::Uniform, .count = 1000},
    }};
}

} // namespace rowscope
