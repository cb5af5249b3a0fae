#include "app/studio/transfer/reading_fields.h"

#include "widgets/controls.h"
#include "widgets/text.h"

#include <QComboBox>
#include <QGridLayout>
#include <QSpinBox>

namespace rowscope {
namespace {

constexpr std::string_view separators = ",;\t| ";

QComboBox* comboOf(const QString& name, const QStringList& items) {
    auto* combo = named(new QComboBox, name);
    combo->addItems(items);
    return combo;
}

} // namespace

ReadingFields::ReadingFields(Use use, const FileSource& source, const TimeSpelling& times)
    : m_encoding(comboOf(tr("Encoding"),
                         {"UTF-8", "UTF-16", "windows-1252", "ISO-8859-1", "Shift_JIS", "GB18030", "EUC-KR", "Big5"})),
      m_separator(
          comboOf(tr("Separator"), {tr("Automatic"), tr("Comma"), tr("Semicolon"), tr("Tab"), tr("Bar"), tr("Space")})),
      m_headerLine(named(new QSpinBox, tr("Header line"))),
      m_zone(comboOf(tr("Time zone"),
                     {"UTC", "localtime", "America/Los_Angeles", "America/New_York", "Europe/London", "Europe/Berlin",
                      "Asia/Kolkata", "Asia/Shanghai", "Asia/Tokyo", "Australia/Sydney"})),
      m_dateOrder(comboOf(tr("Date order"), {tr("Automatic"), tr("Day first"), tr("Month first")})),
      m_decimalMark(comboOf(tr("Decimal mark"), {tr("Automatic"), tr("Point"), tr("Comma")})) {
    m_encoding->setEditable(true);
    m_zone->setEditable(true);
    m_zone->setToolTip(tr("Of times that name none. Type any zone, or an offset such as +09:00."));
    m_headerLine->setRange(0, 9999);
    m_headerLine->setSpecialValueText(tr("Automatic"));

    m_encoding->setCurrentText(toQt(source.encoding));
    for (int i = 1; i < m_separator->count(); ++i) m_separator->setItemData(i, int{separators[i - 1]});
    if (source.separator && m_separator->findData(int{*source.separator}) < 0)
        m_separator->addItem(QChar(*source.separator), int{*source.separator});
    if (source.separator) m_separator->setCurrentIndex(m_separator->findData(int{*source.separator}));
    m_headerLine->setValue(static_cast<int>(source.headerLine.value_or(0)));
    m_zone->setCurrentText(toQt(times.zone));
    m_dateOrder->setCurrentIndex(static_cast<int>(times.dateOrder));

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    int column = 0;
    const auto place = [&](bool isWanted, std::initializer_list<QWidget*> fields) {
        for (QWidget* field : fields) {
            field->setParent(this);
            field->setVisible(isWanted);
            if (!isWanted) continue;
            grid->addWidget(label(field->accessibleName(), Role::Muted), 0, column);
            grid->addWidget(field, 1, column);
            grid->setColumnStretch(column++, 1);
        }
    };
    place(use != Use::OtherSample, {m_encoding, m_separator, m_headerLine});
    place(true, {m_zone, m_dateOrder});
    place(use == Use::Import, {m_decimalMark});
    for (const QComboBox* combo : {m_encoding, m_separator, m_zone, m_dateOrder, m_decimalMark})
        connect(combo, &QComboBox::currentTextChanged, this, &ReadingFields::changed);
    connect(m_headerLine, &QSpinBox::valueChanged, this, &ReadingFields::changed);
}

void ReadingFields::applyTo(FileSource& source) const {
    source.encoding = m_encoding->currentText().trimmed().toStdString();
    source.separator.reset();
    source.headerLine.reset();
    if (m_separator->currentIndex() > 0) source.separator = static_cast<char>(m_separator->currentData().toInt());
    if (m_headerLine->value() > 0) source.headerLine = m_headerLine->value();
}

TimeSpelling ReadingFields::times() const {
    return {m_zone->currentText().trimmed().toStdString(), static_cast<DateOrder>(m_dateOrder->currentIndex())};
}

void ReadingFields::replaceDefault(const TimeSpelling& former, const TimeSpelling& times) {
    const TimeSpelling shown = this->times();
    if (shown.zone == former.zone) m_zone->setCurrentText(toQt(times.zone));
    if (shown.dateOrder == former.dateOrder) m_dateOrder->setCurrentIndex(static_cast<int>(times.dateOrder));
}

void ReadingFields::applyTo(ImportOptions& options) const {
    applyTo(options.source);
    options.times = times();
    options.decimalMark = static_cast<DecimalMark>(m_decimalMark->currentIndex());
}

} // namespace rowscope
