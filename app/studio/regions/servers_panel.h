#pragma once

#include "app/studio/regions/watched_table.h"

#include <QWidget>

class QLabel;

namespace rowscope {

class ServerBars;

// Each server's share of a watched table. The selected regions move to the server that they are dropped on.
class ServersPanel : public QWidget {
    Q_OBJECT
public:
    explicit ServersPanel(WatchedTable& watched);

private:
    struct Share {
        double amount = 0;
        std::size_t regions = 0;
    };

    void addUp();
    void showShares(const LoadSnapshot& snapshot, LoadMetric metric, const std::vector<Share>& shares);

    WatchedTable& m_watched;
    QLabel* m_heading;
    ServerBars* m_bars;
    QLabel* m_hint;
    Job m_job;
};

} // namespace rowscope
