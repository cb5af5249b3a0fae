#include "widgets/design/part_cards.h"

#include "widgets/design/part_card.h"
#include "widgets/design/part_source_list.h"
#include "widgets/design/wrapping_row.h"
#include "widgets/theme.h"

#include <QDropEvent>
#include <QMenu>
#include <QPainter>
#include <QPushButton>

namespace rowscope {
namespace {

constexpr int gapWidth = 22;

class AddCard : public QPushButton {
public:
    AddCard() : QPushButton(PartCards::tr("Add a part")), m_height(PartCard(0).sizeHint().height()) {
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setMenu(new QMenu(this));
    }

    // Its words take two lines, so that it fits beside more cards.
    QSize sizeHint() const override { return {(fontMetrics().horizontalAdvance(text()) / 2) + 22, m_height}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent*) override {
        const bool isLit = isEnabled() && (hasFocus() || underMouse());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(isLit ? colors().accent : colors().faint, 1, Qt::DashLine));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        if (isEnabled() && !isLit) painter.setPen(colors().muted);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, text());
    }

private:
    int m_height;
};

} // namespace

PartCards::PartCards(QWidget* parent) : QWidget(parent), m_add(new AddCard) {
    setAccessibleName(tr("Parts of the key"));
    setAcceptDrops(true);
    (new WrappingRow(this, {gapWidth, 8}))->addWidget(m_add);
}

void PartCards::setRecipe(const KeyRecipe& recipe) {
    // Cards are kept where they can be, and with them the focus.
    while (m_cards.size() < recipe.parts.size()) addCard();
    while (m_cards.size() > recipe.parts.size()) {
        layout()->removeWidget(m_cards.back());
        m_cards.back()->hide();
        m_cards.back()->deleteLater();
        m_cards.pop_back();
    }
    for (std::size_t place = 0; place < m_cards.size(); ++place) m_cards[place]->setPart(recipe.parts[place]);
    update();
}

void PartCards::setSelected(std::optional<std::size_t> place) {
    for (std::size_t each = 0; each < m_cards.size(); ++each) m_cards[each]->setChecked(each == place);
}

void PartCards::focusCard(std::size_t place) {
    if (place < m_cards.size()) m_cards[place]->setFocus();
}

QMenu& PartCards::addMenu() const {
    return *m_add->menu();
}

void PartCards::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setPen(colors().muted);
    for (std::size_t place = 0; place + 1 < m_cards.size(); ++place) {
        const QRect slot = slotOf(place);
        if (m_gap != place + 1)
            painter.drawText(QRect(slot.right() + 1, slot.top(), gapWidth, slot.height()), Qt::AlignCenter, "+");
    }
    if (!m_gap) return;
    const QRect next = slotOf(*m_gap);
    painter.fillRect(std::max(0, next.left() - gapWidth / 2 - 1), next.top(), 3, next.height(), colors().accent);
}

void PartCards::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(PartSourceList::partIn(*event->mimeData()).has_value());
}

void PartCards::dragMoveEvent(QDragMoveEvent* event) {
    markGap(gapAt(event->position().toPoint()));
}

void PartCards::dragLeaveEvent(QDragLeaveEvent*) {
    markGap({});
}

void PartCards::dropEvent(QDropEvent* event) {
    markGap({});
    const std::optional<KeyPart> part = PartSourceList::partIn(*event->mimeData());
    if (!part) return;
    event->setDropAction(Qt::CopyAction);
    event->accept();
    emit inserted(*part, gapAt(event->position().toPoint()));
}

void PartCards::addCard() {
    const std::size_t place = m_cards.size();
    auto* card = m_cards.emplace_back(new PartCard(place));
    layout()->removeWidget(m_add);
    layout()->addWidget(card);
    layout()->addWidget(m_add);
    card->show();
    connect(card, &PartCard::clicked, this,
            [this, place](bool isChecked) { emit selected(isChecked ? std::optional(place) : std::nullopt); });
    connect(card, &PartCard::pressed, this, [this, card, place] { m_lifted = {place, card->geometry()}; });
    connect(card, &PartCard::released, this, [this] { m_lifted.reset(); });
    connect(card, &PartCard::removeRequested, this, [this, place] { emit removed(place); });
    connect(card, &PartCard::stepRequested, this, [this, place](int places) {
        if (place + places < m_cards.size()) emit moved(place, place + places);
    });
    connect(card, &PartCard::dragged, this, [this](const QPoint& pointer) { markGap(gapAt(pointer)); });
    connect(card, &PartCard::dropped, this, [this, place](const QPoint& pointer) {
        const std::size_t gap = gapAt(pointer);
        m_lifted.reset();
        markGap({});
        layout()->invalidate();
        emit moved(place, gap > place ? gap - 1 : gap);
    });
}

QRect PartCards::slotOf(std::size_t place) const {
    if (m_lifted && m_lifted->first == place) return m_lifted->second;
    return place < m_cards.size() ? m_cards[place]->geometry() : m_add->geometry();
}

std::size_t PartCards::gapAt(const QPoint& pointer) const {
    const int y = std::clamp(pointer.y(), 0, height() - 1);
    for (std::size_t place = 0; place < m_cards.size(); ++place) {
        const QRect slot = slotOf(place);
        if (y < slot.top() || (y <= slot.bottom() && pointer.x() < slot.center().x())) return place;
    }
    return m_cards.size();
}

void PartCards::markGap(std::optional<std::size_t> gap) {
    m_gap = gap;
    update();
}

} // namespace rowscope
