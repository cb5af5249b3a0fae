#include "widgets/design/split_bar.h"

#include "engine/design/alphabet.h"
#include "engine/model/error.h"
#include "engine/model/limits.h"
#include "widgets/controls.h"
#include "widgets/editors/bytes_edit.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QComboBox>
#include <QScopedValueRollback>
#include <QSpinBox>

namespace rowscope {
namespace {

using Method = SplitPlan::Method;

// What an empty first and last key stand for. None if the method takes no keys.
QStringList defaultRangeOf(Method method) {
    switch (method) {
    case Method::Hex: return {"00000000", "ffffffff"};
    case Method::Decimal: return {"00000000", "99999999"};
    case Method::Uniform: return {SplitBar::tr("the lowest"), SplitBar::tr("eight of \\xFF")};
    case Method::EvenBytes: return {SplitBar::tr("required"), SplitBar::tr("required")};
    default: return {};
    }
}

} // namespace

QString titleOf(Method method) {
    switch (method) {
    case Method::Hex: return SplitBar::tr("HexStringSplit");
    case Method::Decimal: return SplitBar::tr("DecimalStringSplit");
    case Method::Uniform: return SplitBar::tr("UniformSplit");
    case Method::EvenBytes: return SplitBar::tr("Even bytes between two keys");
    case Method::Buckets: return SplitBar::tr("One region per bucket");
    case Method::Quantiles: return SplitBar::tr("Sample quantiles");
    case Method::Listed: return SplitBar::tr("By hand");
    case Method::Automatic: break;
    }
    return SplitBar::tr("Automatic");
}

SplitBar::SplitBar(QWidget* parent)
    : QFrame(parent), m_method(named(new QComboBox, tr("Method"))), m_regions(named(new QSpinBox, tr("Regions"))),
      m_range(new QWidget), m_first(named(new BytesEdit, tr("First key"))),
      m_last(named(new BytesEdit, tr("Last key"))), m_alphabet(named(new QComboBox, tr("Alphabet"))),
      m_length(named(new QSpinBox, tr("Key length"))) {
    setRole(this, Role::Bar);
    for (int i = 0; i <= static_cast<int>(Method::Listed); ++i) m_method->addItem(titleOf(static_cast<Method>(i)));
    m_method->setItemData(0, tr("One region per bucket if the rowkey starts with one, and else sample quantiles"),
                          Qt::ToolTipRole);
    m_regions->setRange(1, maxRegionsPerTable);
    m_alphabet->setEditable(true);
    m_alphabet->setInsertPolicy(QComboBox::NoInsert);
    m_alphabet->setCompleter(nullptr);
    m_alphabet->setFont(fixedFont());
    m_alphabet->addItems({"", "0-9", "0-9a-f", "0-9A-F", "a-z", "A-Z", "0-9a-z", "0-9A-Za-z", "\\x20-~"});
    m_alphabet->lineEdit()->setPlaceholderText(tr("not stated"));
    m_alphabet->setMinimumContentsLength(18);
    m_alphabet->setToolTip(tr("All that the text in a key can hold, with ranges and \\xNN. It shows which regions no "
                              "key can reach."));
    m_length->setRange(0, maxRowKeyBytes);
    m_length->setSpecialValueText(tr("not stated"));
    m_length->setToolTip(tr("In bytes, if every key has the same"));

    rowOf({label(tr("First"), Role::Muted), m_first, label(tr("Last"), Role::Muted), m_last}, m_range);
    QHBoxLayout* firstLine =
        rowOf({label(tr("Method"), Role::Muted), m_method, label(tr("Regions"), Role::Muted), m_regions});
    firstLine->addWidget(m_range, 1);
    firstLine->addStretch();
    m_secondLine = rowOf({label(tr("Alphabet of the keys"), Role::Muted), m_alphabet,
                          label(tr("Key length"), Role::Muted), m_length, nullptr});
    QVBoxLayout* lines = columnOf({}, this, {12, 8, 12, 8}, 6);
    lines->addLayout(firstLine);
    lines->addLayout(m_secondLine);

    connect(m_method, &QComboBox::activated, this,
            [this](int index) { emit methodChosen(static_cast<Method>(index)); });
    const auto bindCount = [this](QSpinBox* field, const QString& what, std::size_t SplitPlan::* member) {
        connect(field, &QSpinBox::valueChanged, this, [=, this](int value) {
            if (m_isBusy) return;
            const QScopedValueRollback busy(m_isBusy, true);
            m_plan.*member = value;
            emit edited(what, m_plan);
        });
    };
    bindCount(m_regions, tr("Set the number of regions"), &SplitPlan::regions);
    bindCount(m_length, tr("Set the key length"), &SplitPlan::keyLength);
    bind(m_first, tr("Set the first key"), [this](SplitPlan& plan) { plan.first = m_first->bytes(); });
    bind(m_last, tr("Set the last key"), [this](SplitPlan& plan) { plan.last = m_last->bytes(); });
    bind(m_alphabet->lineEdit(), tr("Set the alphabet"),
         [this](SplitPlan& plan) { plan.alphabet = parseAlphabet(m_alphabet->currentText().toStdString()); });
    m_alphabet->clearEditText();
}

void SplitBar::bind(QLineEdit* field, const QString& what, const std::function<void(SplitPlan&)>& read) {
    const auto take = [=, this](bool reports) {
        if (m_isBusy) return;
        const QScopedValueRollback busy(m_isBusy, true);
        try {
            read(m_plan);
            emit edited(what, m_plan);
        } catch (const Error& error) {
            if (reports) emit refused(messageOf(error));
        }
    };
    connect(field, &QLineEdit::textChanged, this, [take] { take(false); });
    connect(field, &QLineEdit::editingFinished, this, [take] { take(true); });
}

void SplitBar::addTrailing(QWidget* widget) {
    m_secondLine->addWidget(widget);
}

void SplitBar::setPlan(const SplitPlan& plan) {
    if (m_isBusy) return;
    const QScopedValueRollback busy(m_isBusy, true);
    m_method->setCurrentIndex(static_cast<int>(plan.method));
    const QStringList defaults = defaultRangeOf(plan.method);
    m_range->setVisible(!defaults.isEmpty());
    m_first->setPlaceholderText(defaults.value(0));
    m_last->setPlaceholderText(defaults.value(1));
    if (plan.first != m_plan.first) m_first->setBytes(plan.first);
    if (plan.last != m_plan.last) m_last->setBytes(plan.last);
    if (plan.alphabet != m_plan.alphabet) m_alphabet->setEditText(toQt(alphabetText(plan.alphabet)));
    m_length->setValue(static_cast<int>(plan.keyLength));
    m_plan = plan;
    showCount();
}

void SplitBar::setFixedCount(std::optional<std::size_t> regions) {
    if (regions == m_fixedCount) return;
    m_fixedCount = regions;
    showCount();
}

void SplitBar::showCount() {
    const QSignalBlocker quiet(m_regions);
    m_regions->setValue(static_cast<int>(m_fixedCount.value_or(m_plan.regions)));
    m_regions->setEnabled(!m_fixedCount);
    m_regions->setToolTip(m_fixedCount ? tr("The buckets or the listed keys decide the count.") : QString());
}

} // namespace rowscope
