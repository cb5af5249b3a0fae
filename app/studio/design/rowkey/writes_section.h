#pragma once

#include <QWidget>

class QGridLayout;
class QLabel;
class QMenu;
class QPushButton;
class QSpinBox;

namespace rowscope {

class ForecastCard;
class OpenDesign;

// Where the writes land under the key and under each candidate, side by side, and on how many regions and servers.
class WritesSection : public QWidget {
    Q_OBJECT
public:
    explicit WritesSection(OpenDesign& design);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showDesign();
    void showForecast();
    void addCard();
    void arrangeCards();
    void fillRivals(QMenu& menu);

    OpenDesign& m_design;
    QSpinBox* m_regions;
    QSpinBox* m_servers;
    QPushButton* m_method;
    QLabel* m_doubt;
    QGridLayout* m_grid;
    std::vector<ForecastCard*> m_cards; // the key's own first
    std::size_t m_columns = 0;
};

} // namespace rowscope
