#include "widgets/load/finding_list.h"

#include "widgets/controls.h"
#include "widgets/design/wrapping_row.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QRegularExpression>

namespace rowscope {
namespace {

// A label cuts off a word that is wider than itself, as a rowkey can be.
QString breakable(QString text) {
    static const QRegularExpression longRun(R"((\S{24})(?=\S))");
    return text.replace(longRun, "\\1" + QString(QChar(0x200B)));
}

} // namespace

class FindingList::Card : public QFrame {
public:
    Card() {
        setRole(this, Role::Card);
        m_evidence->setTextInteractionFlags(Qt::NoTextInteraction); // so that a click on it reaches the card
        m_buttonRow->setLayout(new WrappingRow(nullptr, {6, 4}));
        m_buttonRow->layout()->setContentsMargins({});
        QVBoxLayout* column = columnOf({m_title, m_evidence, m_buttonRow, m_whyNot}, this, {12, 8, 12, 10}, 6);
        column->setAlignment(Qt::AlignTop);
        auto* copy = new QAction(FindingList::tr("Copy"), this);
        copy->setShortcut(QKeySequence::Copy);
        copy->setShortcutContext(Qt::WidgetShortcut);
        connect(copy, &QAction::triggered, this,
                [this] { QGuiApplication::clipboard()->setText(m_card.title + '\n' + m_card.evidence); });
        addAction(copy);
        setContextMenuPolicy(Qt::ActionsContextMenu);
    }

    const QString& id() const { return m_card.id; }

    void present(FindingCard card) {
        m_card = std::move(card);
        setAccessibleName(m_card.title);
        setAccessibleDescription(m_card.evidence);
        setFocusPolicy(m_card.choose ? Qt::TabFocus : Qt::NoFocus);
        setCursor(m_card.choose ? Qt::PointingHandCursor : Qt::ArrowCursor);
        m_title->say(breakable(m_card.title), m_card.tone);
        m_evidence->setText(breakable(m_card.evidence));
        while (m_buttons.size() < m_card.buttons.size()) addButton();
        while (m_buttons.size() > m_card.buttons.size()) {
            m_buttonRow->layout()->removeWidget(m_buttons.back());
            m_buttons.back()->hide();
            m_buttons.back()->deleteLater();
            m_buttons.pop_back();
        }
        QStringList reasons;
        for (std::size_t at = 0; at < m_buttons.size(); ++at) {
            const FindingCard::Button& wanted = m_card.buttons[at];
            m_buttons[at]->setText(withoutMnemonics(wanted.text));
            m_buttons[at]->setEnabled(wanted.whyNot.isEmpty());
            if (!wanted.whyNot.isEmpty() && !reasons.contains(wanted.whyNot)) reasons += wanted.whyNot;
        }
        m_buttonRow->setVisible(!m_buttons.empty());
        m_whyNot->setText(reasons.join(' '));
        m_whyNot->setVisible(!reasons.empty());
    }

protected:
    void mousePressEvent(QMouseEvent* event) override {
        if (event->button() == Qt::LeftButton) run(m_card.choose);
    }

    void keyPressEvent(QKeyEvent* event) override {
        const int key = event->key();
        if (hasFocus() && (key == Qt::Key_Space || key == Qt::Key_Return || key == Qt::Key_Enter))
            run(m_card.choose);
        else
            QFrame::keyPressEvent(event);
    }

    void paintEvent(QPaintEvent* event) override {
        QFrame::paintEvent(event);
        if (!hasFocus()) return;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(colors().accent);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    }

private:
    // On a copy, since the call may replace the card.
    static void run(const std::function<void()>& call) {
        if (const std::function<void()> copy = call) copy(); // NOLINT(performance-unnecessary-copy-initialization)
    }

    void addButton() {
        QPushButton* added = button({});
        added->setCursor(Qt::ArrowCursor);
        connect(added, &QPushButton::clicked, this, [this, at = m_buttons.size()] { run(m_card.buttons[at].run); });
        m_buttonRow->layout()->addWidget(added);
        added->show();
        m_buttons.push_back(added);
    }

    FindingCard m_card;
    ToneLabel* m_title = withRole(new ToneLabel, Role::Strong);
    QLabel* m_evidence = paragraph();
    QWidget* m_buttonRow = new QWidget;
    QLabel* m_whyNot = paragraph({}, Role::Muted);
    std::vector<QPushButton*> m_buttons;
};

FindingList::FindingList(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Findings"));
    columnOf({}, this, {}, 8);
}

void FindingList::setCards(std::vector<FindingCard> cards) {
    auto* column = static_cast<QVBoxLayout*>(layout());
    std::vector<Card*> unused = std::exchange(m_cards, {});
    for (FindingCard& card : cards) {
        const auto kept = std::ranges::find(unused, card.id, &Card::id);
        Card* widget = kept == unused.end() ? new Card : *kept;
        std::erase(unused, widget);
        const auto place = static_cast<int>(m_cards.size());
        if (column->indexOf(widget) != place) {
            column->removeWidget(widget);
            column->insertWidget(place, widget);
        }
        widget->present(std::move(card));
        widget->show();
        m_cards.push_back(widget);
    }
    for (Card* widget : unused) {
        column->removeWidget(widget);
        widget->hide();
        widget->deleteLater();
    }
    orderCards();
}

// New widgets join the end of the window's tab order. They belong where the list is.
void FindingList::orderCards() {
    setFocusPolicy(Qt::ClickFocus); // setTabOrder ignores a widget that takes no focus
    QWidget* previous = this;
    for (QWidget* card : m_cards) {
        for (QWidget* stop : QList{card} + card->findChildren<QWidget*>()) {
            if (stop->focusPolicy() == Qt::NoFocus) continue;
            setTabOrder(previous, stop);
            previous = stop;
        }
    }
    setFocusPolicy(Qt::NoFocus);
}

} // namespace rowscope
