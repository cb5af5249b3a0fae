#pragma once

#include "engine/design/layout_study.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace rowscope {

class CellDiagram;

// A cell of one field, what the sample's bytes are spent on, and what shorter names would save.
class CellPanel : public QWidget {
    Q_OBJECT
public:
    explicit CellPanel(QWidget* parent = nullptr);

    // `columns` are beside the study's fields, and `now` stamps the cell.
    void setStudy(const LayoutStudy& study, const std::vector<FieldColumn>& columns, Timestamp now);
    // Does nothing for a field without a cell.
    void showField(const std::string& field);

signals:
    void shortNamesChosen();

private:
    void showChosen();

    QComboBox* m_field;
    CellDiagram* m_diagram;
    QLabel* m_summary;
    QLabel* m_saving;
    QPushButton* m_shorten;
    std::vector<std::pair<Cell, ValueType>> m_cells; // beside the items of m_field
    QString m_shares;
};

} // namespace rowscope
