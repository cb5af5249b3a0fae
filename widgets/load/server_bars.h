#pragma once

#include <QWidget>

namespace rowscope {

struct ServerBar {
    // One region, or several that are too small to tell apart.
    struct Piece {
        double amount = 0;
        QColor color;
        QString tip; // plain text
    };

    QString name;
    QString note; // "92% · 6 regions"
    std::vector<Piece> pieces; // may be none
};

// A bar for each server, all to one scale. It is as tall as they are. Regions can be dropped on a server's line.
class ServerBars : public QWidget {
    Q_OBJECT
public:
    explicit ServerBars(QWidget* parent = nullptr);

    void setBars(std::vector<ServerBar> bars);
    QRect lineOf(std::size_t server) const;

signals:
    // Only if it has been told to accept drops. See region_drag.h.
    void regionsDropped(const QString& server);

private:
    std::vector<ServerBar> m_bars;
};

} // namespace rowscope
