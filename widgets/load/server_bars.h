#pragma once

#include <QWidget>

#include <functional>
#include <optional>

namespace rowscope {

struct ServerBar {
    // One region, or several that are too small to tell apart.
    struct Piece {
        double amount = 0;
        QColor color;
        QString tip; // plain text
        QString id; // the same from one sample to the next; a piece without one cannot be selected or dragged
    };

    QString name;
    QString note; // "92% · 6 regions"
    std::vector<Piece> pieces; // may be none
};

// A bar for each server, all to one scale. It is as tall as they are. Regions can be dropped on a server's line.
class ServerBars : public QWidget {
    Q_OBJECT
public:
    // What stands above the bars: a legend and an axis.
    struct Key {
        std::vector<std::pair<QString, QColor>> legend;
        QString unit; // "Writes per second"
        bool isInBytes = false;
    };

    explicit ServerBars(QWidget* parent = nullptr);

    void setBars(std::vector<ServerBar> bars);
    const std::vector<ServerBar>& bars() const { return m_bars; }
    void setKey(Key key);
    // For pieces that are too many to be given their tips beforehand.
    using TipOf = std::function<QString(std::size_t server, std::size_t piece)>;
    void setTips(TipOf tipOf) { m_tipOf = std::move(tipOf); }
    QRect lineOf(std::size_t server) const;
    QRect areaOf(std::size_t server, std::size_t piece) const;

    // Each is empty for none. They outlast the bars that they were chosen from.
    const QString& selectedServer() const { return m_server; }
    const QString& selectedPiece() const { return m_piece; }
    void selectPiece(const QString& id); // without a signal

signals:
    // Only if it has been told to accept drops. See region_drag.h.
    void regionsDropped(const QString& server);
    void selectionChanged();
    void activated(); // the selection, by a double click or Enter
    void menuRequested(const QPoint& globalPosition);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Spot {
        std::size_t server = 0;
        std::optional<std::size_t> piece;
    };

    void measure();
    int lineHeight() const;
    int legendHeight() const;
    int keyHeight() const;
    bool isStacked() const;
    int nameWidth() const;
    QRect trackOf(std::size_t server) const;
    std::vector<QRect> areasOf(std::size_t server) const;
    std::optional<Spot> spotAt(const QPoint& point) const;
    std::optional<Spot> selectedSpot() const;
    QRect areaOf(const Spot& spot) const;
    QString tipOf(const Spot& spot) const;
    void select(const std::optional<Spot>& spot);
    void step(Spot& spot, int key) const;
    void paintKey(QPainter& painter) const;
    void paintLine(QPainter& painter, std::size_t server) const;

    std::vector<ServerBar> m_bars;
    std::optional<Key> m_key;
    TipOf m_tipOf;
    double m_top = 1; // the amount of a full bar
    double m_tick = 1;
    int m_legendRows = 0;
    int m_widestName = 0;
    int m_widestNote = 0;
    QString m_server;
    QString m_piece;
    std::optional<QPoint> m_pressed;
    std::optional<std::size_t> m_dropLine;
};

} // namespace rowscope
