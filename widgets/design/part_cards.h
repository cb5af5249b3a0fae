#pragma once

#include "engine/design/key_recipe.h"

#include <QWidget>

class QMenu;
class QPushButton;

namespace rowscope {

class PartCard;

// A key as a row of cards, which takes drops from a PartSourceList.
class PartCards : public QWidget {
    Q_OBJECT
public:
    explicit PartCards(QWidget* parent = nullptr);

    void setRecipe(const KeyRecipe& recipe);
    void setSelected(std::optional<std::size_t> place);
    void focusCard(std::size_t place);
    // Of the last card, "Add a part".
    QMenu& addMenu() const;

signals:
    void selected(std::optional<std::size_t> place);
    void inserted(const rowscope::KeyPart& part, std::size_t place);
    void moved(std::size_t from, std::size_t to);
    void removed(std::size_t place);

protected:
    void paintEvent(QPaintEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addCard();
    QRect slotOf(std::size_t place) const;
    std::size_t gapAt(const QPoint& pointer) const;
    void markGap(std::optional<std::size_t> gap);

    std::vector<PartCard*> m_cards;
    QPushButton* m_add;
    std::optional<std::size_t> m_gap; // where a drop would go
    std::optional<std::pair<std::size_t, QRect>> m_lifted; // the card being dragged, and where it lay
};

} // namespace rowscope
