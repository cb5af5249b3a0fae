#include "widgets/scan/field_box.h"

#include "engine/model/byte_text.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLineEdit>
#include <QScrollBar>
#include <QStandardItemModel>
#include <QTimer>

#include <utility>

namespace rowscope {
namespace {

using Test = FieldSearch::Condition::Test;

constexpr std::array lettersShown{18, 8, 19}; // at first, by FieldKind
constexpr qsizetype mostLettersShown = 32;

void widenFor(QComboBox& box, qsizetype letters) {
    const int text = QFontMetrics(fixedFont()).horizontalAdvance(QString(std::min(letters, mostLettersShown), '0'));
    box.setFixedWidth(std::max(box.minimumWidth(), text + 44));
}

void showText(QComboBox& box, const QString& text) {
    widenFor(box, text.size());
    if (text == box.currentText()) return; // so that the caret stays
    box.setEditText(text);
    box.lineEdit()->setCursorPosition(0);
}

class ValueCombo : public QComboBox {
public:
    ValueCombo(FieldBox& box, FieldKind kind, std::function<ValueOffer()> offered) : m_offered(std::move(offered)) {
        setEditable(true);
        setInsertPolicy(NoInsert);
        setCompleter(nullptr); // which would turn "web-1" into "web-10" unasked
        setMaxVisibleItems(16);
        lineEdit()->setFont(fixedFont());
        view()->setFont(fixedFont());
        widenFor(*this, lettersShown.at(static_cast<int>(kind)));
        lineEdit()->setMaxLength(std::numeric_limits<int>::max());
        lineEdit()->setPlaceholderText(FieldBox::tr("any"));
        const QStringList tips{FieldBox::tr("Text, with \\xNN for any byte"), FieldBox::tr("A whole number"),
                               FieldBox::tr("A time, such as 2026-03-14 22:00")};
        setToolTip(tips[static_cast<int>(kind)]);

        connect(lineEdit(), &QLineEdit::returnPressed, &box, &FieldBox::submitted);
        // Qt also calls an item activated when the focus leaves text that equals it.
        connect(lineEdit(), &QLineEdit::textEdited, this, [this] { m_isChoosing = false; });
        connect(this, &QComboBox::activated, &box, [this, &box](int index) {
            if (!m_isChoosing) return;
            if (m_findMore && index == count() - 1) {
                showText(*this, m_typed);
                m_findMore();
                m_placeToKeep = view()->verticalScrollBar()->value();
                QTimer::singleShot(0, this, &QComboBox::showPopup);
                return;
            }
            const QString chosen = index == 0 ? QString() : itemText(index);
            clear();
            showText(*this, chosen);
            emit box.submitted();
        });
    }

    void showPopup() override {
        const int place = view()->isVisible() ? view()->verticalScrollBar()->value() : std::exchange(m_placeToKeep, 0);
        const ValueOffer offer = m_offered();
        m_typed = currentText();
        m_findMore = offer.findMore;
        clear();
        addItem(FieldBox::tr("(any)"));
        if (!offer.isComplete) {
            addItem(FieldBox::tr("Partial list: type any other value"));
            QStandardItem* note = qobject_cast<QStandardItemModel*>(model())->item(1);
            note->setEnabled(false);
            note->setForeground(colors().muted);
        }
        addItems(offer.values);
        if (m_findMore) addItem(FieldBox::tr("More…"));
        setCurrentIndex(findText(m_typed));
        showText(*this, m_typed);
        view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 32, 480));
        m_isChoosing = true;
        QComboBox::showPopup();
        if (place > 0) view()->verticalScrollBar()->setValue(place);
    }

private:
    std::function<ValueOffer()> m_offered;
    std::function<void()> m_findMore;
    QString m_typed; // when the list was opened
    int m_placeToKeep = 0; // of the list, which closes for a moment on More
    bool m_isChoosing = false;
};

} // namespace

FieldBox::FieldBox(std::string field, FieldKind kind, const std::function<ValueOffer()>& offeredValues)
    : m_field(std::move(field)), m_kind(kind), m_zone(label({}, Role::Muted)),
      m_test(named(new QComboBox, tr("Test of %1").arg(readable(m_field)))),
      m_value(named(new ValueCombo(*this, kind, offeredValues), readable(m_field))),
      m_beforeTitle(label(tr("before"), Role::Muted)),
      m_before(named(new ValueCombo(*this, kind, offeredValues), tr("%1 before").arg(readable(m_field)))) {
    m_test->addItem(tr("is"), static_cast<int>(Test::Is));
    if (kind == FieldKind::Text) m_test->addItem(tr("starts with"), static_cast<int>(Test::StartsWith));
    m_test->addItem(tr("from"), static_cast<int>(Test::Range));
    m_zone->setFont(smallFont());
    QLabel* name = label(fontMetrics().elidedText(readable(m_field), Qt::ElideRight, 140), Role::Strong);
    rowOf({name, m_zone, m_test, m_value, m_beforeTitle, m_before}, this);
    m_zone->setVisible(kind == FieldKind::Time);
    setFocusProxy(m_value);
    connect(m_test, &QComboBox::activated, this, [this] {
        showTest();
        if (!m_value->currentText().isEmpty() || !m_before->currentText().isEmpty()) emit submitted();
    });
    showTest();
}

bool FieldBox::holdsATime() const {
    return m_kind == FieldKind::Time && !(m_value->currentText() + m_before->currentText()).trimmed().isEmpty();
}

std::optional<FieldSearch::Condition> FieldBox::condition() const {
    FieldSearch::Condition typed{m_field, test(), bytesIn(*m_value)};
    if (typed.test == Test::Range) typed.before = bytesIn(*m_before);
    return typed.value.empty() && typed.before.empty() ? std::nullopt : std::optional(typed);
}

void FieldBox::setCondition(const FieldSearch::Condition& condition) {
    // An empty box keeps the test that the user has chosen for it.
    if (!condition.value.empty() || !condition.before.empty())
        m_test->setCurrentIndex(std::max(0, m_test->findData(static_cast<int>(condition.test))));
    showText(*m_value, readable(condition.value));
    showText(*m_before, readable(condition.before));
    showTest();
}

void FieldBox::showZone(bool isLocal) {
    m_zone->setText(isLocal ? tr("local") : tr("UTC"));
}

void FieldBox::offerAgain() {
    for (QComboBox* box : {m_value, m_before}) {
        if (box->view()->isVisible()) box->showPopup();
    }
}

void FieldBox::selectValue() {
    m_value->setFocus();
    m_value->lineEdit()->selectAll();
}

Test FieldBox::test() const {
    return static_cast<Test>(m_test->currentData().toInt());
}

Bytes FieldBox::bytesIn(const QComboBox& box) const {
    return unescapeBytes((m_kind == FieldKind::Text ? box.currentText() : box.currentText().trimmed()).toStdString());
}

void FieldBox::showTest() {
    m_beforeTitle->setVisible(test() == Test::Range);
    m_before->setVisible(test() == Test::Range);
}

} // namespace rowscope
