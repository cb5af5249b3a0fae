#pragma once

#include "app/studio/overview/watched_connection.h"

#include <QWidget>

class QStackedWidget;

namespace rowscope {

class Notice;
class RankingPanel;
class StatePanel;

// The Connection page: a connection's servers, what is busiest on it, and what is wrong.
class OverviewPage : public QWidget {
    Q_OBJECT
public:
    OverviewPage(Studio& studio, LiveConnection& link, OverviewMetric metric, RankLevel level);
    ~OverviewPage() override;

    WatchedConnection& watched() { return m_watched; }
    const CommandScope& scope() const { return m_scope; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addCommands();
    void addRegionCommands();
    QWidget* newHeader();
    QWidget* newParts();
    void showState();
    void showMenu(const QPoint& globalPosition, const QList<QAction*>& chartActions);
    void moveSelection(const std::string& server);

    WatchedConnection m_watched;
    CommandScope m_scope;
    Notice* m_staleness;
    Notice* m_notice;
    StatePanel* m_state;
    QStackedWidget* m_stack;
    RankingPanel* m_ranking = nullptr;
    QString m_shownState;
};

} // namespace rowscope
