#include "widgets/scan/time_picker.h"

#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QFormLayout>
#include <QLineEdit>

namespace rowscope {

TimePicker::TimePicker(QWidget* parent)
    : QWidget(parent), m_asOf(named(new QLineEdit, tr("As of"))), m_from(named(new QLineEdit, tr("Not before"))),
      m_hint(label({}, Role::Muted)) {
    m_asOf->setPlaceholderText(tr("now"));
    m_from->setPlaceholderText(tr("the beginning"));
    auto* form = new QFormLayout;
    for (QLineEdit* field : {m_asOf, m_from}) {
        field->setFont(fixedFont());
        field->setMinimumWidth(260);
        form->addRow(field->accessibleName(), field);
        connect(field, &QLineEdit::returnPressed, this, &TimePicker::submitted);
    }
    QPushButton* now = button(tr("Back to now"));
    QPushButton* apply = button(tr("Apply"));
    QVBoxLayout* layout = columnOf({m_hint}, this, {8, 8, 8, 8}, 8);
    layout->insertLayout(0, form);
    layout->addLayout(rowOf({now, nullptr, apply}));
    setFocusProxy(m_asOf);
    connect(apply, &QPushButton::clicked, this, &TimePicker::submitted);
    connect(now, &QPushButton::clicked, this, [this] {
        setRange({}, m_style);
        emit submitted();
    });
}

void TimePicker::setRange(const TimeRange& range, TimeStyle style) {
    m_style = style;
    m_asOf->setText(range.to == endOfTime ? QString() : toQt(formatTime(range.to - 1, style)));
    m_from->setText(range.from == 0 ? QString() : toQt(formatTime(range.from, style)));
    m_hint->setText(tr("Like 2026-03-14 22:00 (%1), or epoch milliseconds.\nBoth ends are included.")
                        .arg(style == TimeStyle::Local ? tr("local time") : tr("UTC")));
}

TimeRange TimePicker::range() const {
    TimeRange range;
    if (!m_from->text().trimmed().isEmpty()) range.from = parseTime(m_from->text().toStdString(), m_style);
    if (!m_asOf->text().trimmed().isEmpty())
        range.to = std::min(parseTime(m_asOf->text().toStdString(), m_style), endOfTime - 1) + 1;
    validate(Scan{.times = range});
    return range;
}

} // namespace rowscope
