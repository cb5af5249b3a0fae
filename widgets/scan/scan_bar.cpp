#include "widgets/scan/scan_bar.h"

#include "engine/model/family_settings.h"
#include "widgets/controls.h"
#include "widgets/editors/bytes_edit.h"
#include "widgets/scan/column_picker.h"
#include "widgets/scan/time_picker.h"
#include "widgets/text.h"

#include <QComboBox>
#include <QMenu>
#include <QSpinBox>
#include <QWidgetAction>

namespace rowscope {
namespace {

using Mode = ScanRequest::Mode;

QToolButton* historyButton(QAction* action) {
    auto* made = named(withRole(new QToolButton, "link"), action->iconText());
    made->setDefaultAction(action);
    return made;
}

} // namespace

template <typename Picker>
QPushButton* ScanBar::dropDown(Picker* picker, const QString& name) {
    QPushButton* opener = named(button({}, "drop"), name);
    auto* menu = new QMenu(opener);
    auto* holder = new QWidgetAction(menu);
    holder->setDefaultWidget(picker);
    menu->addAction(holder);
    opener->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, picker, [picker] { picker->setFocus(); }, Qt::QueuedConnection);
    connect(picker, &Picker::submitted, this, [this, menu] {
        menu->close();
        emit scanRequested();
    });
    return opener;
}

ScanBar::ScanBar(QAction* back, QAction* forward, QMenu* savedScans, QWidget* parent)
    : QFrame(parent), m_mode(named(new QComboBox, tr("Find rows by"))), m_key(named(new BytesEdit, tr("Key"))),
      m_stopKey(named(new BytesEdit, tr("Stop key"))), m_keyList(named(button({}), tr("List of keys"))),
      m_columns(new ColumnPicker), m_times(new TimePicker), m_columnsButton(dropDown(m_columns, tr("Choose columns"))),
      m_timesButton(dropDown(m_times, tr("Choose times"))), m_versions(named(new QSpinBox, tr("Versions to read"))),
      m_reversed(iconButton("reverse", tr("Reverse: last row first"))), m_scan(button(tr("Scan"), "primary")) {
    setRole(this, "bar");
    m_mode->addItems({tr("Prefix"), tr("Row"), tr("Range"), tr("Keys")});
    m_stopKey->setPlaceholderText(tr("Stop before"));
    m_keyList->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_versions->setRange(0, 9999);
    m_versions->setSpecialValueText(tr("Versions: all"));
    m_versions->setPrefix(tr("Versions: "));
    m_versions->setKeyboardTracking(false);
    m_versions->setToolTip(tr("How many versions of each cell to read; 0 reads all"));
    m_reversed->setCheckable(true);
    m_scan->setMinimumWidth(60);
    QToolButton* saved = iconButton("saved", tr("Saved scans"));
    saved->setMenu(savedScans);
    rowOf({m_mode, m_key, m_stopKey, m_keyList, m_columnsButton, m_timesButton, m_versions, m_reversed, saved, m_scan},
          this, {6, 7, 12, 7})
        ->insertLayout(0, rowOf({historyButton(back), historyButton(forward)}, nullptr, {}, 0));

    connect(m_mode, &QComboBox::activated, this, [this] {
        showMode();
        if (mode() == Mode::Keys)
            emit keyListRequested();
        else
            m_key->setFocus();
    });
    connect(m_key, &QLineEdit::returnPressed, this, &ScanBar::scanRequested);
    connect(m_stopKey, &QLineEdit::returnPressed, this, &ScanBar::scanRequested);
    connect(m_keyList, &QPushButton::clicked, this, &ScanBar::keyListRequested);
    connect(m_versions, &QSpinBox::valueChanged, this, &ScanBar::scanRequested);
    connect(m_reversed, &QToolButton::clicked, this, [this] {
        // A reversed range starts at its high key, so the ends change places.
        if (mode() == Mode::Range) {
            const QString start = m_key->text();
            m_key->setText(m_stopKey->text());
            m_stopKey->setText(start);
        }
        emit scanRequested();
    });
    connect(m_scan, &QPushButton::clicked, this, [this] { m_busy ? emit stopRequested() : emit scanRequested(); });
    setRequest({}, TimeStyle::Utc);
}

void ScanBar::setRequest(const ScanRequest& request, TimeStyle style) {
    const QSignalBlocker quiet(m_versions);
    m_mode->setCurrentIndex(static_cast<int>(request.mode));
    m_key->setBytes(request.key);
    m_stopKey->setBytes(request.stopKey);
    m_keys = request.keys;
    m_columns->setSelection(request.columns);
    m_times->setRange(request.times, style);
    m_versions->setValue(request.maxVersions == allVersions ? 0 : request.maxVersions);
    m_reversed->setChecked(request.reversed);

    const QString columns = fontMetrics().elidedText(toQt(columnsText(request.columns)), Qt::ElideRight, 120);
    m_columnsButton->setText(columns.isEmpty() ? tr("Columns") : withoutMnemonics(columns));
    if (!request.showsThePast())
        m_timesButton->setText(tr("As of: now"));
    else
        m_timesButton->setText(request.times.from == 0 ? tr("As of: the past") : tr("Time range"));
    showMode();
}

ScanRequest ScanBar::request() const {
    ScanRequest request{.mode = mode()};
    if (request.mode == Mode::Keys)
        request.keys = m_keys;
    else
        request.key = m_key->bytes();
    if (request.mode == Mode::Range) request.stopKey = m_stopKey->bytes();
    request.columns = m_columns->selection();
    request.times = m_times->range();
    request.maxVersions = m_versions->value() == 0 ? allVersions : m_versions->value();
    request.reversed = m_reversed->isChecked();
    return request;
}

void ScanBar::setKnownColumns(const std::vector<Bytes>& families, const std::vector<Column>& columns) {
    m_columns->setKnown(families, columns);
}

void ScanBar::setBusy(bool busy) {
    m_busy = busy;
    m_scan->setText(busy ? tr("Stop") : tr("Scan"));
}

void ScanBar::focusKey() {
    m_key->setFocus();
    m_key->selectAll();
}

Mode ScanBar::mode() const {
    return static_cast<Mode>(m_mode->currentIndex());
}

void ScanBar::showMode() {
    const QStringList prompts{tr("Rows that start with… (all, if empty)"), tr("The whole rowkey"), tr("Start at"),
                              QString()};
    m_key->setPlaceholderText(prompts[m_mode->currentIndex()]);
    m_key->setHidden(mode() == Mode::Keys);
    m_stopKey->setHidden(mode() != Mode::Range);
    m_keyList->setHidden(mode() != Mode::Keys);
    m_keyList->setText(tr("%1: edit the list…").arg(countText(m_keys.size(), tr("key"), tr("keys"))));
}

} // namespace rowscope
