#pragma once

#include "app/studio/core/job.h"
#include "app/workspace/workspace.h"

#include <QColor>
#include <QThreadPool>

#include <future>

namespace rowscope {

// A saved connection in the window: its threads, and its list of tables. It connects when it is first used.
class LiveConnection : public QObject {
    Q_OBJECT
public:
    enum class State { Closed, Listing, Listed, Failed };

    struct Listing {
        std::vector<NamespaceSchema> namespaces;
        std::vector<TableSummary> tables;
    };

    LiveConnection(SavedConnection saved, Clock& clock, QObject* parent = nullptr);
    ~LiveConnection() override;

    const SavedConnection& saved() const { return m_saved; }
    QString name() const;
    QColor color() const; // grey while it is closed
    // Empty if it can.
    QString whyNot(Operation operation) const;

    State state() const { return m_state; }
    const Listing& listing() const { return m_listing; }
    const QString& failure() const { return m_failure; }
    const TableSummary* findTable(const TableName& table) const;
    // `failed` is for a caller whose user is waiting for the answer.
    void list(const Job::Failed& failed = {});
    // Call after changing a table behind the back of its tab.
    void announceChange(const TableName& table);

    // Stops its jobs and lets go of the store, so that another process can open it.
    void release();
    void setAccess(Access access);

    bool hasJobs() const { return m_shortJobs.activeThreadCount() + m_longJobs.activeThreadCount() > 0; }
    // For Job.
    void submit(Job::Length length, std::function<void(Connection&)> task);

signals:
    void changed();
    void tableChanged(const rowscope::TableName& table);
    void releasing();
    void released();

private:
    void prepare();

    SavedConnection m_saved;
    Clock& m_clock;
    std::shared_ptr<Connection> m_connection;
    std::shared_future<void> m_closed; // of m_connection
    std::shared_future<void> m_previousClosed;
    QThreadPool m_shortJobs;
    QThreadPool m_longJobs;
    Job m_lister;
    State m_state = State::Closed;
    Listing m_listing;
    QString m_failure;
};

} // namespace rowscope
