#pragma once

#include "engine/model/time_text.h"
#include "widgets/load/heat_view.h"

#include <QCoreApplication>

#include <functional>

class QPainter;

namespace rowscope {

// The words of a heat map: its axes, its legend and its tool tips.
class HeatAxes {
    Q_DECLARE_TR_FUNCTIONS(HeatAxes)
public:
    // The function is never given the empty key.
    void setLooks(std::function<QString(BytesView)> keyText, TimeStyle style);

    // Gives the view its plot within a widget of that size.
    void layOut(HeatView& view, QSize size);
    void paint(QPainter& painter, const HeatView& view) const;
    static void paintGap(QPainter& painter, const QRect& area);
    // Plain text.
    QString tipAt(const HeatView& view, QPoint point) const;
    QString timeText(Timestamp time) const;

private:
    void paintKeys(QPainter& painter, const HeatView& view) const;
    void paintTimes(QPainter& painter, const HeatView& view) const;
    static void paintLegend(QPainter& painter, const HeatView& view);
    QString timesText(TimeRange times) const;
    QString keyText(BytesView key, const QString& ifEmpty) const { return key.empty() ? ifEmpty : m_keyText(key); }

    std::function<QString(BytesView)> m_keyText;
    TimeStyle m_style = TimeStyle::Utc;
    std::vector<std::pair<int, QString>> m_keyLabels; // each with the height of its bound
};

} // namespace rowscope
