#pragma once

#include "app/studio/core/job.h"
#include "engine/design/row_layout.h"
#include "engine/design/sample.h"
#include "engine/design/sample_source.h"

namespace rowscope {

class Studio;

// Reads a design's sample off the UI thread.
class SampleFeed : public QObject {
    Q_OBJECT
public:
    enum class State {
        NoSource,
        Waiting, // to be asked, before it contacts a cluster or a store that is not listed
        Reading,
        Ready,
        Failed,
    };

    // Reads at once, unless it should wait.
    SampleFeed(Studio& studio, const SampleSource& source);

    void read(const SampleSource& source);
    void readAgain() { read(m_source); }
    void stop();

    State state() const { return m_state; }
    const QString& problem() const { return m_problem; }
    std::shared_ptr<const Sample> sample() const { return m_sample; } // null unless Ready
    // Where the table that was read last keeps each field of its sample.
    const std::vector<FieldColumn>& tableColumns() const { return m_tableColumns; }

signals:
    void changed();
    void progressed(std::uint64_t done, std::uint64_t total);

private:
    bool shouldWait() const;
    void start();
    void finish(State state, std::shared_ptr<const Sample> sample, const QString& problem);

    Studio& m_studio;
    SampleSource m_source;
    State m_state = State::NoSource;
    QString m_problem;
    std::shared_ptr<const Sample> m_sample;
    std::vector<FieldColumn> m_tableColumns;
    std::unique_ptr<Job> m_job;
};

// "readings.csv", "17 files", "grid:meters" or "generated".
QString sourceName(const SampleSource& source);
// What a design is called until the user names it: "readings", the files' folder, or "meters key". May be empty.
std::string designNameFor(const SampleSource& source);

} // namespace rowscope
