#pragma once

#include "app/monitor/load_snapshot.h"
#include "app/studio/core/job.h"

namespace rowscope {

class LoadHistory;
class Studio;

// Samples one connection's load for all the pages that show it, and records its history. Studio::watch gives it.
class LoadMonitor : public QObject {
    Q_OBJECT
public:
    LoadMonitor(Studio& studio, LiveConnection& link);
    ~LoadMonitor() override;

    // The last that was taken, also while it is paused or failing. Null before the first.
    const std::shared_ptr<const LoadSnapshot>& snapshot() const { return m_snapshot; }
    // Why the last try gave no sample; empty if it gave one. It tries again by itself.
    const QString& failure() const { return m_failure; }
    // Why that sample is not in the history; empty if it is.
    const QString& historyFailure() const { return m_historyFailure; }
    const std::shared_ptr<LoadHistory>& history() const { return m_history; }
    // "production · HBase 2.6.3 · 4 servers · sampled every 5 s"
    QString status() const;

    // Disconnecting pauses it too.
    bool isPaused() const { return m_isPaused; }
    void setPaused(bool isPaused);
    // Also resumes.
    void sampleNow();
    void setInterval(std::chrono::milliseconds interval);

signals:
    void sampled();
    void stateChanged(); // after every try, and when it is paused or resumed

private:
    struct Sampler;

    void sample();

    LiveConnection& m_link;
    Clock& m_clock;
    std::shared_ptr<LoadHistory> m_history;
    std::shared_ptr<Sampler> m_sampler;
    std::shared_ptr<const LoadSnapshot> m_snapshot;
    QString m_failure;
    QString m_historyFailure;
    bool m_isPaused = false;
    bool m_resumesOnReopening = false;
    QTimer m_timer;
    Job m_job;
};

} // namespace rowscope
