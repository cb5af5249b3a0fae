#pragma once

#include "widgets/design/tones.h"

#include <functional>

namespace rowscope {

// All of its texts are plain.
struct FindingCard {
    struct Button {
        QString text;
        std::function<void()> run;
        QString whyNot; // disables it, and is shown beside it
    };

    QString id; // the same from sample to sample
    QString title;
    QString evidence;
    Tone tone = Tone::Plain;
    std::vector<Button> buttons;
    std::function<void()> choose; // on a click, Space or Enter; may be empty
};

// Findings as cards. It is as tall as they are.
class FindingList : public QWidget {
    Q_OBJECT
public:
    explicit FindingList(QWidget* parent = nullptr);

    // A card whose id stays keeps its widgets, and so its focus and a press under way.
    void setCards(std::vector<FindingCard> cards);

private:
    class Card;

    void orderCards();

    std::vector<Card*> m_cards;
};

} // namespace rowscope
