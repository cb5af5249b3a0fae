#pragma once

#include "engine/design/layout_study.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace rowscope {

// The recipe that makes rows wide, and the sample as tall, wide and time-bucketed rows.
class ShapePanel : public QWidget {
    Q_OBJECT
public:
    explicit ShapePanel(QWidget* parent = nullptr);

    void setRowLayout(const RowLayout& layout);
    // Null takes the cards away, and a study with a problem greys them.
    void setStudy(const LayoutStudy* study);
    // Of the time-bucketed rows, in milliseconds.
    std::int64_t period() const;

signals:
    void qualifierTyped(const std::optional<rowscope::KeyRecipe>& qualifier);
    void shapeChosen(rowscope::RowShape shape);
    void periodChanged();

private:
    struct Card {
        QWidget* frame = nullptr;
        QLabel* recipes = nullptr;
        QLabel* figures = nullptr;
        QPushButton* use = nullptr;
    };

    void addCard(RowShape shape, const QString& title, const QString& tradeOff, QWidget* extra = nullptr);
    void takeQualifier();
    void showProblem(const QString& problem);

    RowLayout m_layout;
    std::optional<std::int64_t> m_ownPeriod; // of m_layout
    QLineEdit* m_qualifier;
    QLabel* m_problem;
    QComboBox* m_period;
    QWidget* m_cardRow;
    std::vector<Card> m_cards; // in the order of RowShape
};

} // namespace rowscope
