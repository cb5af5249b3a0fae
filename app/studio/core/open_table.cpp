#include "app/studio/core/open_table.h"

#include "engine/model/meta_record.h"
#include "widgets/frame/notice.h"
#include "widgets/frame/progress_strip.h"
#include "widgets/text.h"

namespace rowscope {

OpenTable::OpenTable(Studio& studio, LiveConnection& link, TableName name, Notice& notice, ProgressStrip& progress)
    : m_studio(studio), m_link(link), m_name(std::move(name)), m_notice(notice), m_progress(progress),
      m_types(studio.workspace().columnTypes(address())), m_describe(link), m_task(link, Job::Length::Long) {
    connect(&m_task, &Job::progressed, &progress, &ProgressStrip::setProgress);
    connect(&m_task, &Job::ended, &progress, &ProgressStrip::finish);
    connect(&m_task, &Job::ended, &studio.commands(), &Commands::refresh);
    connect(&progress, &ProgressStrip::stopRequested, &m_task, &Job::stop);
    connect(&studio, &Studio::timeStyleChanged, this, &OpenTable::looksChanged);
    connect(&link, &LiveConnection::changed, this, [this] {
        if (m_link.state() == LiveConnection::State::Listed && m_schemaWasCutOff) reload();
    });
}

Job::Failed OpenTable::reportFailure() const {
    return [this](const Error& error) {
        if (error.kind() == ErrorKind::Stopped)
            m_notice.inform(messageOf(error));
        else if (error.kind() == ErrorKind::Unreachable)
            m_notice.warn(
                tr("That was not finished, because %1 did not answer. %2").arg(m_link.name(), messageOf(error)));
        else
            m_notice.warn(messageOf(error));
    };
}

std::vector<Bytes> OpenTable::familyNames() const {
    std::vector<Bytes> names;
    if (m_schema) std::ranges::transform(m_schema->families, std::back_inserter(names), &FamilySchema::name);
    return names;
}

bool OpenTable::isDisabled() const {
    const TableSummary* summary = m_link.findTable(m_name);
    return summary && !summary->enabled;
}

void OpenTable::reload() {
    m_notice.withdrawRefusal();
    m_schemaWasCutOff = false;
    emit reloading();
    m_describe.start([table = m_name](const Worker& worker) { return worker.connection.describe(table, worker.stop); },
                     [this](TableSchema schema) {
                         m_schema = std::move(schema);
                         emit schemaRead();
                         m_studio.commands().refresh();
                     },
                     [this](const Error& error) {
                         m_schemaWasCutOff = error.kind() == ErrorKind::Unreachable;
                         emit schemaFailed(messageOf(error));
                     });
    if (m_link.state() == LiveConnection::State::Failed) m_link.list();
}

ValueType OpenTable::typeOf(const Column& column) const {
    const auto found = m_types.find(column);
    return found == m_types.end() ? knownColumnType(m_name, column) : found->second;
}

void OpenTable::setType(const Column& column, ValueType type) {
    m_types[column] = type;
    emit looksChanged();
    try {
        m_studio.workspace().setColumnType(address(), column, type);
    } catch (const Error& error) {
        m_notice.warn(messageOf(error));
    }
}

QString OpenTable::whyBusy() const {
    return m_task.isRunning() ? tr("Busy: %1").arg(m_taskTitle) : QString();
}

QString OpenTable::whyNoTask() const {
    return isDisabled() ? tr("The table is disabled.") : whyBusy();
}

void OpenTable::beginTask(const QString& title) {
    // Starting over a task would drop its result, which may be that of a commit.
    if (m_task.isRunning()) throw Error(ErrorKind::WrongState, whyBusy().toStdString());
    m_taskTitle = title;
    m_task.setTitle(tr("%1 on %2: %3").arg(toQt(m_name.text()), m_link.name(), title));
    m_notice.hide();
    m_progress.start(title);
}

} // namespace rowscope
