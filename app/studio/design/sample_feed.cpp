#include "app/studio/design/sample_feed.h"

#include "app/studio/core/studio.h"
#include "app/tables/table_sample.h"
#include "app/transfer/sample_files.h"
#include "engine/design/sample_generator.h"
#include "widgets/text.h"

namespace rowscope {

SampleFeed::SampleFeed(Studio& studio, const SampleSource& source) : m_studio(studio), m_source(source) {
    if (shouldWait())
        m_state = State::Waiting;
    else
        read(source);
}

void SampleFeed::read(const SampleSource& source) {
    m_source = source;
    m_job.reset();
    if (std::holds_alternative<std::monostate>(source.origin)) {
        finish(State::NoSource, nullptr, {});
        return;
    }
    try {
        start();
        finish(State::Reading, nullptr, {});
    } catch (const Error& error) {
        finish(State::Failed, nullptr, messageOf(error));
    }
}

void SampleFeed::stop() {
    if (m_job) m_job->stop();
}

// A design file can come from anyone, and name any host.
bool SampleFeed::shouldWait() const {
    const auto* table = std::get_if<TableSource>(&m_source.origin);
    return table && std::ranges::none_of(m_studio.connections(), [table](const auto& link) {
               return !link->isCluster() &&
                      (link->saved().name == table->connection || link->saved().target.text() == table->connection);
           });
}

void SampleFeed::start() {
    const auto done = [this](Sample sample) {
        if (sample.size() == 0) refuse("The sample has no records to try a key on. Choose other files.");
        finish(State::Ready, std::make_shared<const Sample>(std::move(sample)), {});
    };
    const auto failed = [this](const Error& error) { finish(State::Failed, nullptr, messageOf(error)); };
    if (const auto* table = std::get_if<TableSource>(&m_source.origin)) {
        LiveConnection& link = m_studio.connectionFor(table->connection);
        const TableAddress address{link.saved().target.text(), table->table};
        m_job = std::make_unique<Job>(link, Job::Length::Long);
        m_job->setTitle(tr("Sampling %1 on %2…").arg(toQt(address.table.text()), link.name()));
        m_job->start(
            [address, recipe = m_studio.workspace().keyRecipe(address),
             types = m_studio.workspace().columnTypes(address), orderBy = m_source.orderBy](const Worker& worker) {
                return readTableSample(worker.connection, address.table, recipe, types, orderBy, worker.progress,
                                       worker.stop);
            },
            [this, done](TableSample read) {
                m_tableColumns = std::move(read.columns);
                done(std::move(read.sample));
            },
            failed);
    } else {
        m_job = std::make_unique<Job>(m_studio.computers());
        m_job->compute(
            [source = m_source](const Progress& progress, const StopToken& stop) {
                if (const auto* files = std::get_if<FileSource>(&source.origin))
                    return readSampleFiles(*files, source.orderBy, source.times, progress, stop);
                return generateSample(std::get<GeneratedSource>(source.origin), source.orderBy, stop);
            },
            done, failed);
    }
    connect(m_job.get(), &Job::progressed, this, &SampleFeed::progressed);
}

void SampleFeed::finish(State state, std::shared_ptr<const Sample> sample, const QString& problem) {
    m_state = state;
    m_sample = std::move(sample);
    m_problem = problem;
    emit changed();
}

std::string designNameFor(const SampleSource& source) {
    if (const auto* table = std::get_if<TableSource>(&source.origin))
        return SampleFeed::tr("%1 key").arg(toQt(table->table.name)).toStdString();
    const auto* files = std::get_if<FileSource>(&source.origin);
    if (!files || files->files.empty()) return {};
    const std::filesystem::path& first = files->files.front();
    return (files->files.size() == 1 ? first.stem() : first.parent_path().filename()).string();
}

QString sourceName(const SampleSource& source) {
    if (const auto* table = std::get_if<TableSource>(&source.origin)) return toQt(table->table.text());
    if (const auto* files = std::get_if<FileSource>(&source.origin)) {
        return files->files.size() == 1 ? toQt(files->files.front().filename().string())
                                        : SampleFeed::tr("%1 files").arg(files->files.size());
    }
    return std::holds_alternative<GeneratedSource>(source.origin) ? SampleFeed::tr("generated") : QString();
}

} // namespace rowscope
