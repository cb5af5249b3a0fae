#pragma once

#include <QLayout>

namespace rowscope {

// Lays widgets out like words: at their own sizes, on as many lines as they need.
class WrappingRow : public QLayout {
public:
    WrappingRow(QWidget* parent, QSize gap);
    ~WrappingRow() override;

    void addItem(QLayoutItem* item) override { m_items += item; }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override { return index < count() ? m_items.takeAt(index) : nullptr; }

    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return arrange({0, 0, width, 0}, false); }
    QSize sizeHint() const override { return minimumSize(); }
    QSize minimumSize() const override;
    void setGeometry(const QRect& area) override;

private:
    int arrange(const QRect& area, bool moves) const;

    QSize m_gap;
    QList<QLayoutItem*> m_items;
};

} // namespace rowscope
