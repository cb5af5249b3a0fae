#pragma once

#include "engine/design/key_axis.h"
#include "engine/design/split_review.h"

#include <QCoreApplication>
#include <QRect>

class QPainter;

namespace rowscope {

// Where the parts of a SplitChart lie, and how they are painted. Its cost grows with the pixels, not the regions.
class SplitDrawing {
    Q_DECLARE_TR_FUNCTIONS(SplitDrawing)
public:
    // The axis must outlive it.
    SplitDrawing(QSize size, const KeyAxis& axis);
    static int leastHeight();

    QRect plot() const { return m_plot; }
    QRect strip() const { return m_strip; } // wider than the plot, so that the outer regions always show
    double xOf(BytesView key) const;
    QPointF handleOf(BytesView key) const;
    std::size_t regionAt(const SplitReview& review, double x) const;

    void paint(QPainter& painter, const SplitReview& review, BytesView selected, bool hasFocus) const;

private:
    void paintReach(QPainter& painter, const KeySpace& space) const;
    void paintBars(QPainter& painter, bool hasSample) const;
    void paintTicks(QPainter& painter, bool hasSample) const;
    void paintStrip(QPainter& painter, const SplitReview& review) const;
    void paintPoints(QPainter& painter, const SplitReview& review, BytesView selected) const;
    void paintPoint(QPainter& painter, BytesView key, const QColor& pen, const QColor& fill) const;
    void paintLegend(QPainter& painter, bool hasSample) const;
    QString labelOf(BytesView key, std::size_t mostBytes) const;
    QRect labelArea(const QPainter& painter, const QString& text, double x, int top) const;

    const KeyAxis& m_axis;
    QSize m_size;
    int m_line; // the height of one of text
    QRect m_plot;
    QRect m_strip;
};

} // namespace rowscope
