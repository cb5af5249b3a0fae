#pragma once

#include <QFrame>

class QLabel;
class QScrollArea;

namespace rowscope {

struct LoadOverview;
struct RegionOfTable;
class ServerBars;
class WatchedConnection;

// A bar for each server of a connection, made of its regions and coloured by their tables.
class ServerChart : public QFrame {
    Q_OBJECT
public:
    explicit ServerChart(WatchedConnection& watched);

signals:
    void serverOpened(const std::string& server);
    void selectionDropped(const std::string& server);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showOverview();
    QString heading() const;
    QString tipOf(std::size_t server, std::size_t piece) const;
    std::optional<RegionOfTable> selectedRegion() const;

    WatchedConnection& m_watched;
    std::shared_ptr<const LoadOverview> m_shown;
    QLabel* m_heading;
    ServerBars* m_bars;
    QScrollArea* m_scroller = nullptr;
};

} // namespace rowscope
