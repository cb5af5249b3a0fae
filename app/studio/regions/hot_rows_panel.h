#pragma once

#include "app/monitor/row_evidence.h"
#include "app/studio/regions/watched_table.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace rowscope {

class FindingsPanel;
class TextTable;

// The rows that take the most requests in the selected region, or else in the busiest.
class HotRowsPanel : public QWidget {
    Q_OBJECT
public:
    // `findings` runs the scans. It serves Command::ExamineRegion in `scope`.
    HotRowsPanel(WatchedTable& watched, FindingsPanel& findings, CommandScope& scope);

private:
    struct Rows {
        KeyRange range;
        bool isCounted = false; // by the connection; otherwise they need a scan
        std::optional<Timestamp> scannedAt;
        std::vector<BusyRow> busiest;
        std::size_t reads = 0; // of all rows
        std::size_t writes = 0;
        std::string basis;
    };

    const WatchedRegion* regionAtHand() const;
    void examine();
    void read();
    void showRows(Rows rows);
    QString note() const;
    QString textAt(int line, int column) const;
    void open(int line);

    WatchedTable& m_watched;
    FindingsPanel& m_findings;
    QLabel* m_region;
    TextTable* m_table;
    QLabel* m_note;
    QPushButton* m_scan;
    Rows m_rows;
    Job m_job;
    bool m_isBehind = false; // there was news while the job ran
};

} // namespace rowscope
