#pragma once

#include "widgets/grid/grid_roles.h"

#include <QHeaderView>

class QPushButton;

namespace rowscope {

// Qualifiers with their types, under a band that names each family once.
class ColumnHeader : public QHeaderView {
    Q_OBJECT
public:
    explicit ColumnHeader(QWidget* parent);

    QSize sizeHint() const override;
    int titleWidth(int section) const;
    // Also where no column has a family, for the sake of the keys' titles.
    void keepBand(bool keeps);

protected:
    void paintSection(QPainter* painter, const QRect& area, int section) const override;
    void paintEvent(QPaintEvent* event) override;

private:
    QString text(int section, int role) const;

    bool m_keepsBand = false;
};

// The rowkeys. As a header they stay in place while the columns scroll.
class KeyHeader : public QHeaderView {
    Q_OBJECT
public:
    explicit KeyHeader(QWidget* parent);

    QSize sizeHint() const override { return {minimumWidth(), 0}; }

    // With none, keys are shown raw.
    void setFields(const QList<KeyTitle>& titles);
    const QList<KeyTitle>& fields() const { return m_titles; }
    // Never narrows one. Returns what all of them need.
    int widenFields(const std::vector<int>& contentWidths);
    // Where each field ends, the widest giving way if there is too little room.
    std::vector<int> fieldEdges() const;
    // Outlines the field at that point, if there is one.
    void pick(const QPoint& point);
    void dropPick();
    int pickedLine() const { return m_pickedLine.row(); } // -1 for none
    int pickedField() const { return m_pickedField; }

signals:
    void pickChanged();

protected:
    void paintSection(QPainter* painter, const QRect& area, int section) const override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    QList<KeyTitle> m_titles;
    std::vector<int> m_widths;
    QPersistentModelIndex m_pickedLine;
    int m_pickedField = 0;
};

// The titles above the rowkeys. Dragging its right edge sets their width.
class KeyCorner : public QWidget {
    Q_OBJECT
public:
    KeyCorner(const KeyHeader& keys, QWidget* parent);

    // Adds a link that switches between fields and raw keys.
    void offerOtherForm(bool offers);
    int titleWidth() const;

signals:
    void widthDragged(int width);
    void formToggled();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    const KeyHeader& m_keys;
    QPushButton* m_toggle;
    bool m_onEdge = false;
};

} // namespace rowscope
