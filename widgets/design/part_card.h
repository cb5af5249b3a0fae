#pragma once

#include "engine/design/key_recipe.h"

#include <QAbstractButton>

namespace rowscope {

// One part of a key. It is checked while it is being edited, and follows the pointer when it is dragged.
class PartCard : public QAbstractButton {
    Q_OBJECT
public:
    explicit PartCard(std::size_t place);

    void setPart(const KeyPart& part);
    QSize sizeHint() const override;

signals:
    void removeRequested();
    void stepRequested(int places);
    // In the parent's coordinates.
    void dragged(const QPoint& pointer);
    void dropped(const QPoint& pointer);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QFont titleFont() const;

    std::size_t m_place;
    QStringList m_lines;
    QWidget* m_remove;
    QPoint m_grip;
    bool m_isDragged = false;
};

} // namespace rowscope
