#pragma once

#include "engine/design/key_value.h"
#include "engine/model/value_type.h"

#include <QWidget>

namespace rowscope {

// One cell's bytes as HBase stores them: a named box for each part.
class CellDiagram : public QWidget {
    Q_OBJECT
public:
    explicit CellDiagram(QWidget* parent = nullptr);

    void setCell(const Cell& cell, ValueType type);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Box {
        CellPart part;
        QString name;
        QString text;
        Bytes bytes;
    };

    std::vector<QRect> placeBoxes() const;

    std::vector<Box> m_boxes;
};

} // namespace rowscope
