#pragma once

#include <QHeaderView>

namespace rowscope {

// Qualifiers with their types, under a band that names each family once.
class ColumnHeader : public QHeaderView {
    Q_OBJECT
public:
    explicit ColumnHeader(QWidget* parent);

    QSize sizeHint() const override;
    int titleWidth(int section) const;

protected:
    void paintSection(QPainter* painter, const QRect& area, int section) const override;
    void paintEvent(QPaintEvent* event) override;

private:
    QString text(int section, int role) const;
};

// The rowkeys. As a header they stay in place while the columns scroll.
class KeyHeader : public QHeaderView {
    Q_OBJECT
public:
    explicit KeyHeader(QWidget* parent);

    QSize sizeHint() const override { return {minimumWidth(), 0}; }

protected:
    void paintSection(QPainter* painter, const QRect& area, int section) const override;
};

// The title above the rowkeys. Dragging its right edge sets their width.
class KeyCorner : public QWidget {
    Q_OBJECT
public:
    explicit KeyCorner(QWidget* parent);

signals:
    void widthDragged(int width);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    bool m_onEdge = false;
};

} // namespace rowscope
