#include "widgets/scan/filter_builder.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"
#include "widgets/controls.h"
#include "widgets/editors/bytes_edit.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QComboBox>
#include <QTimer>

namespace rowscope {

using Test = ColumnCondition::Test;

class FilterBuilder::Line : public QWidget {
public:
    Line(const Table& table, const ColumnCondition& condition)
        : removeButton(iconButton("close", FilterBuilder::tr("Remove this condition"))), m_table(table),
          m_column(new QComboBox), m_test(new QComboBox), m_value(new BytesEdit) {
        m_column->setEditable(true);
        m_column->setInsertPolicy(QComboBox::NoInsert);
        m_column->setCompleter(nullptr); // it would change the case of what is typed
        m_column->setFont(fixedFont());
        m_column->setFixedWidth(200);
        m_column->lineEdit()->setPlaceholderText(FilterBuilder::tr("family:qualifier"));
        for (const Column& column : table.columns) m_column->addItem(toQt(column.text()));
        m_column->setCurrentText(condition.column.family.empty() ? QString() : toQt(condition.column.text()));
        for (const auto& [test, name] : testNames()) m_test->addItem(name, static_cast<int>(test));
        m_test->setCurrentIndex(m_test->findData(static_cast<int>(condition.test)));
        m_value->setMinimumWidth(220);
        m_value->setValue(condition.value, m_type = typeInField(), table.timeStyle);
        m_value->setEnabled(test() != Test::Exists);
        rowOf({m_column, m_test, m_value, removeButton}, this);
        setFocusProxy(condition.column.family.empty() ? static_cast<QWidget*>(m_column) : m_value);

        connect(m_column, &QComboBox::currentTextChanged, this, [this] { followColumn(); });
        connect(m_test, &QComboBox::currentIndexChanged, this, [this] { m_value->setEnabled(test() != Test::Exists); });
    }

    void setNumber(int number) {
        named(m_column, FilterBuilder::tr("Column %1").arg(number));
        named(m_test, FilterBuilder::tr("Test %1").arg(number));
        named(m_value, FilterBuilder::tr("Value %1").arg(number));
        named(removeButton, FilterBuilder::tr("Remove condition %1").arg(number));
    }

    ColumnCondition condition() const {
        return {column(), test(), test() == Test::Exists ? Bytes() : m_value->bytes(), m_type};
    }

    QToolButton* const removeButton;

private:
    static std::vector<std::pair<Test, QString>> testNames() {
        return {{Test::Is, FilterBuilder::tr("is")},
                {Test::IsNot, FilterBuilder::tr("is not")},
                {Test::Less, FilterBuilder::tr("is less than")},
                {Test::AtMost, FilterBuilder::tr("is at most")},
                {Test::AtLeast, FilterBuilder::tr("is at least")},
                {Test::Greater, FilterBuilder::tr("is greater than")},
                {Test::Contains, FilterBuilder::tr("contains")},
                {Test::StartsWith, FilterBuilder::tr("starts with")},
                {Test::Exists, FilterBuilder::tr("exists")}};
    }

    Test test() const { return Test(m_test->currentData().toInt()); }

    Column column() const {
        const std::string text = m_column->currentText().toStdString();
        const std::size_t colon = text.find(':');
        if (colon == std::string::npos) refuse("{} is not a column. Write family:qualifier.", quote(text));
        return {unescapeBytes(trimmed(text.substr(0, colon))), unescapeBytes(text.substr(colon + 1))};
    }

    ValueType typeInField() const {
        try {
            return m_table.typeOf(column());
        } catch (const Error&) {
            return ValueType::Untyped; // it is still being typed
        }
    }

    void followColumn() {
        if (typeInField() == m_type) return;
        const QString typed = m_value->text();
        m_value->setValue({}, m_type = typeInField(), m_table.timeStyle);
        m_value->setText(typed);
    }

    const Table& m_table;
    QComboBox* m_column;
    QComboBox* m_test;
    BytesEdit* m_value;
    ValueType m_type = ValueType::Untyped;
};

FilterBuilder::FilterBuilder(Table table, const RowConditions& start, QWidget* parent)
    : QWidget(parent), m_table(std::move(table)), m_junction(named(new QComboBox, tr("Conditions to meet"))),
      m_list(columnOf({}, nullptr, {}, 6)) {
    m_junction->addItems({tr("Rows that meet all of these"), tr("Rows that meet any of these")});
    m_junction->setCurrentIndex(start.anyWillDo ? 1 : 0);
    QPushButton* more = button(tr("+ Condition"), Role::Link);
    m_addButton = more;
    QVBoxLayout* layout = columnOf({}, this, {}, 8);
    layout->addLayout(rowOf({m_junction, nullptr}));
    layout->addLayout(m_list);
    layout->addLayout(rowOf({more, nullptr}));
    for (const ColumnCondition& condition : start.conditions) add(condition);
    setFocusProxy(m_lines.back());
    connect(more, &QPushButton::clicked, this, [this] {
        add({});
        m_lines.back()->setFocus();
    });
}

RowConditions FilterBuilder::conditions() const {
    RowConditions row{.anyWillDo = m_junction->currentIndex() == 1};
    for (const Line* line : m_lines) row.conditions.push_back(line->condition());
    return row;
}

void FilterBuilder::add(const ColumnCondition& condition) {
    Line* line = m_lines.emplace_back(new Line(m_table, condition));
    m_list->addWidget(line);
    connect(line->removeButton, &QToolButton::clicked, this, [this, line] { remove(line); });
    renumber();
}

void FilterBuilder::remove(Line* line) {
    std::erase(m_lines, line);
    m_list->removeWidget(line);
    line->hide();
    line->deleteLater();
    renumber();
}

void FilterBuilder::renumber() {
    constexpr std::size_t mostThatFit = 12;
    int number = 0;
    for (Line* line : m_lines) {
        line->setNumber(++number);
        line->removeButton->setEnabled(m_lines.size() > 1);
    }
    m_addButton->setEnabled(m_lines.size() < mostThatFit);
    if (!isVisible()) return;
    orderTabStops(*window());
    // A window with wrapping text does not follow its content by itself.
    QTimer::singleShot(0, this,
                       [this] { window()->resize(window()->width(), window()->heightForWidth(window()->width())); });
}

} // namespace rowscope
