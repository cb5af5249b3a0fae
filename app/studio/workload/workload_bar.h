#pragma once

#include "app/monitor/workload.h"
#include "app/studio/core/studio.h"

#include <QElapsedTimer>
#include <QWidget>

namespace rowscope {

class Notice;
class ProgressStrip;

// Runs one workload at a time along the bottom of the window, whichever tab is in front.
class WorkloadBar : public QWidget {
    Q_OBJECT
public:
    explicit WorkloadBar(Studio& studio);

    bool isRunning() const { return m_job && m_job->isRunning(); }
    // `name` is the pattern's.
    void run(LiveConnection& link, const TableName& table, const Workload& workload, const QString& name);
    void removeCells(LiveConnection& link, const TableName& table);

private:
    void begin(LiveConnection& link, const TableName& table, const QString& title);
    void showRate(std::uint64_t sent);
    void conclude(const QString& text, bool isFailure, bool leftCells);

    Studio& m_studio;
    ProgressStrip* m_progress;
    Notice* m_summary;
    LiveConnection* m_link = nullptr; // null once it is released
    TableName m_table;
    std::unique_ptr<Job> m_job;
    QElapsedTimer m_sinceShown;
    std::uint64_t m_sentWhenShown = 0;
};

} // namespace rowscope
