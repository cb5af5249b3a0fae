#pragma once

#include "app/monitor/finding.h"
#include "app/studio/core/job.h"

#include <QWidget>

#include <map>

namespace rowscope {

class FindingList;
class Investigator;
class WatchedConnection;

// The findings about a connection's servers, and those about the load of its busiest tables.
class OverviewFindings : public QWidget {
    Q_OBJECT
public:
    explicit OverviewFindings(WatchedConnection& watched);

private:
    struct Found {
        std::vector<Finding> onServers;
        std::vector<Finding> onTables;
        bool isMeasuring = false;
        QString failure;
    };

    void investigate();
    void showFound();

    WatchedConnection& m_watched;
    FindingList* m_list;
    std::map<TableName, std::shared_ptr<Investigator>> m_investigators;
    Found m_found{.isMeasuring = true};
    Job m_job;
};

} // namespace rowscope
