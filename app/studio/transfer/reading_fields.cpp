#include "app/studio/transfer/reading_fields.h"

#include "widgets/controls.h"

#include <QComboBox>
#include <QGridLayout>
#include <QSpinBox>

namespace rowscope {
namespace {

constexpr std::string_view separators = ",;\t|";

QComboBox* comboOf(const QString& name, const QStringList& items) {
    auto* combo = named(new QComboBox, name);
    combo->addItems(items);
    return combo;
}

} // namespace

ReadingFields::ReadingFields(QWidget* parent)
    : QWidget(parent), m_encoding(comboOf(tr("Encoding"), {"UTF-8", "UTF-16", "windows-1252", "ISO-8859-1", "Shift_JIS",
                                                           "GB18030", "EUC-KR", "Big5"})),
      m_separator(comboOf(tr("Separator"), {tr("Automatic"), tr("Comma"), tr("Semicolon"), tr("Tab"), tr("Bar")})),
      m_headerLine(named(new QSpinBox, tr("Header line"))),
      m_zone(comboOf(tr("Time zone"), {"UTC", "localtime", "America/Los_Angeles", "America/New_York", "Europe/London",
                                       "Europe/Berlin", "Asia/Kolkata", "Asia/Shanghai", "Asia/Tokyo"})),
      m_dateOrder(comboOf(tr("Date order"), {tr("Automatic"), tr("Day first"), tr("Month first")})),
      m_decimalMark(comboOf(tr("Decimal mark"), {tr("Automatic"), tr("Point"), tr("Comma")})) {
    m_encoding->setEditable(true);
    m_zone->setEditable(true);
    m_zone->setToolTip(tr("Of times that name none. Type any zone, or an offset such as +09:00."));
    m_headerLine->setRange(0, 9999);
    m_headerLine->setSpecialValueText(tr("Automatic"));

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    int column = 0;
    for (QWidget* field :
         std::initializer_list<QWidget*>{m_encoding, m_separator, m_headerLine, m_zone, m_dateOrder, m_decimalMark}) {
        grid->addWidget(label(field->accessibleName(), Role::Muted), 0, column);
        grid->addWidget(field, 1, column);
        grid->setColumnStretch(column++, 1);
    }
    for (const QComboBox* combo : {m_encoding, m_separator, m_zone, m_dateOrder, m_decimalMark})
        connect(combo, &QComboBox::currentTextChanged, this, &ReadingFields::changed);
    connect(m_headerLine, &QSpinBox::valueChanged, this, &ReadingFields::changed);
}

void ReadingFields::applyTo(ImportOptions& options) const {
    options.source.encoding = m_encoding->currentText().trimmed().toStdString();
    if (m_separator->currentIndex() > 0) options.source.separator = separators[m_separator->currentIndex() - 1];
    if (m_headerLine->value() > 0) options.source.headerLine = m_headerLine->value();
    options.times = {m_zone->currentText().trimmed().toStdString(),
                     static_cast<DateOrder>(m_dateOrder->currentIndex())};
    options.decimalMark = static_cast<DecimalMark>(m_decimalMark->currentIndex());
}

} // namespace rowscope
