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
        connect(field, &QLineEdit::textChanged, this, &TimePicker::changed);
    }
    columnOf({m_hint}, this, {}, 8)->insertLayout(0, form);
    setFocusProxy(m_asOf);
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
    if (range.from < 0 || range.to <= 0) refuse("A cell's timestamp cannot lie before 1970.");
    if (range.to <= range.from) refuse("'Not before' is later than 'As of', so no cell could match.");
    return range;
}

} // namespace rowscope
