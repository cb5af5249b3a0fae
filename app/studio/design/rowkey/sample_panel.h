#pragma once

#include "engine/design/key_recipe.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace rowscope {

class OpenDesign;
class PartSourceList;

// Beside the key: where the sample comes from, its fields, and the parts that a key can have.
class SamplePanel : public QWidget {
    Q_OBJECT
public:
    explicit SamplePanel(OpenDesign& design);

signals:
    void chosen(const rowscope::KeyPart& part);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showSample();
    void showOrders();

    OpenDesign& m_design;
    QPushButton* m_source;
    QLabel* m_size;
    QComboBox* m_order;
    PartSourceList* m_fields;
    PartSourceList* m_parts;
};

// Those that are offered, in order. The other widths of integer are a choice within one.
std::vector<KeyPart::Kind> offeredKinds();
QString offeredTitle(KeyPart::Kind kind);

} // namespace rowscope
