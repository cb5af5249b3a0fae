#pragma once

#include "app/monitor/investigator.h"
#include "app/studio/regions/watched_table.h"

#include <QWidget>

namespace rowscope {

class FindingList;

// What is wrong with a table's load and regions, each with its remedy.
class FindingsPanel : public QWidget {
    Q_OBJECT
public:
    explicit FindingsPanel(WatchedTable& watched);

    // Selects the region, and scans its recent versions as the table's task.
    void examine(const RegionInfo& region);
    // Null unless those rows have been scanned lately.
    std::shared_ptr<const RowEvidence> scanOf(const KeyRange& rows) const { return m_investigator->scanOf(rows); }

signals:
    void examined();

private:
    struct Verdict {
        std::vector<Finding> onTable;
        std::vector<Finding> onServers;
        Calm calm;
        bool countsRows = false; // so no scan is needed
    };

    void readClues();
    void investigate();
    void showVerdict();
    void select(const Finding& finding);

    WatchedTable& m_watched;
    std::shared_ptr<Investigator> m_investigator;
    FindingList* m_list;
    Verdict m_verdict;
    Job m_job;
    bool m_isBehind = false; // there was news while the job ran
};

} // namespace rowscope
