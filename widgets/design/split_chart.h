#pragma once

#include "engine/design/key_axis.h"
#include "engine/design/split_review.h"

#include <QWidget>

namespace rowscope {

// A histogram of the sample's keys, with a handle for each split point and a strip of the regions between them.
class SplitChart : public QWidget {
    Q_OBJECT
public:
    explicit SplitChart(QWidget* parent = nullptr);

    // `keys` may be null.
    void setReview(std::shared_ptr<const SplitReview> review, std::shared_ptr<const SampleKeys> keys);
    void setScale(KeyAxis::Scale scale);
    // ByteValue, unless that would pile up most of the handles where SampleOrder parts them.
    KeyAxis::Scale clearerScale() const;

    const Bytes& selectedKey() const { return m_selected; } // empty if none is
    void select(const Bytes& key);
    QPoint handleOf(BytesView key) const;
    QString tipAt(QPoint point) const;

signals:
    // `from` is empty for a new point. A move `continues` the drag before it.
    void pointChanged(const rowscope::Bytes& from, const rowscope::Bytes& to, bool continues);
    void keyRequested(const rowscope::Bytes& key); // to type a point's key anew
    void selectionChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        int grip = 0; // from the handle's middle to the pointer
        int startX = 0;
        bool hasMoved = false;
    };

    void rescale();
    Bytes pointNear(QPoint point) const;
    Bytes keyAt(double x) const;
    bool isPoint(const Bytes& key) const;
    bool moveSelected(const Bytes& to, bool continues);
    void nudge(int direction, bool continues);
    void selectNeighbour(int direction);

    std::shared_ptr<const SplitReview> m_review;
    std::shared_ptr<const SampleKeys> m_keys;
    KeyAxis::Scale m_scale = KeyAxis::Scale::ByteValue;
    KeyAxis m_axis{m_scale, nullptr, {}}; // kept during a drag, so that nothing slides under the pointer
    Bytes m_selected;
    std::optional<Drag> m_drag;
};

} // namespace rowscope
