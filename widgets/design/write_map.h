#pragma once

#include "engine/design/simulation.h"

#include <QWidget>

namespace rowscope {

// A heat map of simulated writes by region and time, with the totals of each region beside it and of each server below.
class WriteMap : public QWidget {
    Q_OBJECT
public:
    explicit WriteMap(QWidget* parent = nullptr);

    void setSimulation(const Simulation& simulation, const std::vector<Bytes>& splitKeys, const Sample& sample,
                       TimeStyle style);
    QString toolTipAt(const QPoint& point) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    // A region, or several neighbours where there are too many to draw.
    struct Band {
        QString name;
        std::optional<std::size_t> server;
        std::uint64_t rows = 0;
        std::uint64_t writes = 0;
        std::vector<std::uint64_t> writesInSlice;
    };

    int lineHeight() const;
    QRect mapArea() const;
    QRect totalsArea() const;
    QRect serversArea() const;
    std::vector<QRect> serverAreas() const;
    double heatOf(double share) const;
    void paintMap(QPainter& painter) const;
    void paintAxes(QPainter& painter) const;
    void paintTotals(QPainter& painter) const;
    void paintServers(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;

    std::vector<Band> m_bands;
    std::size_t m_regions = 0;
    std::vector<std::uint64_t> m_sliceWrites;
    QStringList m_sliceStarts; // and then the end of the last
    std::vector<std::uint64_t> m_serverWrites;
    std::uint64_t m_writes = 0;
};

} // namespace rowscope
