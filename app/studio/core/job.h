#pragma once

#include "connectors/connection.h"

#include <QObject>
#include <QTimer>

class QThreadPool;

namespace rowscope {

class LiveConnection;

// What a job's work is given, on its worker thread.
struct Worker {
    Connection& connection;
    StopToken stop;
    Progress progress;
};

// Runs one call at a time off the UI thread, and hands its result back on it. Starting another, or destroying the
// job, stops the one before and drops its result, so a stale answer never arrives. The work must hold copies, never
// pointers into the window.
class Job : public QObject {
    Q_OBJECT
public:
    enum class Length {
        Short, // has a deadline
        Long, // runs on other threads than short jobs, until it ends or is stopped
    };
    using Failed = std::function<void(const Error&)>;

    explicit Job(LiveConnection& link, Length length = Length::Short, QObject* parent = nullptr);
    // For work that needs no connection, which compute() starts. It has no deadline.
    explicit Job(QThreadPool& pool, QObject* parent = nullptr);
    ~Job() override;

    // `done` takes what `work` returns. An Error from either goes to `failed`.
    template <typename Work, typename Done>
    void start(Work work, Done done, Failed failed) {
        launchWithResult(
            [work = std::move(work)](Connection* connection, const Progress& progress, const StopToken& stop) mutable {
                return work(Worker{*connection, stop, progress});
            },
            std::move(done), std::move(failed));
    }

    // Likewise, for `work` that takes a Progress and a StopToken.
    template <typename Work, typename Done>
    void compute(Work work, Done done, Failed failed) {
        launchWithResult([work = std::move(work)](Connection*, const Progress& progress,
                                                  const StopToken& stop) { return work(progress, stop); },
                         std::move(done), std::move(failed));
    }

    // What the activity panel calls it.
    void setTitle(const QString& title) { m_title = title; }
    QString title() const;

    // Asks the work to stop, and still reports how it ended.
    void stop();
    void cancel();
    bool isRunning() const { return m_run != nullptr; }

signals:
    void progressed(std::uint64_t done, std::uint64_t total);
    void ended(); // before the result is handed over

private:
    struct Run;
    using Call = std::function<void(Connection*, const Progress&, const StopToken&)>;

    template <typename Work, typename Done>
    void launchWithResult(Work work, Done done, Failed failed) {
        using Result = std::invoke_result_t<Work&, Connection*, const Progress&, const StopToken&>;
        if constexpr (std::is_void_v<Result>) {
            launch(std::move(work), std::move(done), std::move(failed));
        } else {
            const auto result = std::make_shared<std::optional<Result>>();
            launch([result, work = std::move(work)](auto&&... given) mutable { *result = work(given...); },
                   [result, done = std::move(done)] { done(std::move(**result)); }, std::move(failed));
        }
    }

    void launch(Call work, std::function<void()> done, Failed failed);
    void setSlow(bool isSlow);
    void finish();
    void watch();

    LiveConnection* m_link = nullptr; // or else
    QThreadPool* m_pool = nullptr;
    Length m_length;
    QString m_title;
    std::shared_ptr<Run> m_run;
    std::function<void()> m_done;
    Failed m_failed;
    QTimer m_watch;
};

} // namespace rowscope
