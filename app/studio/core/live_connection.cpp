#include "app/studio/core/live_connection.h"

#include "widgets/text.h"

#include <utility>

namespace rowscope {

LiveConnection::LiveConnection(SavedConnection saved, Clock& clock, QObject* parent)
    : QObject(parent), m_saved(std::move(saved)), m_clock(clock), m_lister(*this) {
    m_shortJobs.setMaxThreadCount(3);
    m_longJobs.setMaxThreadCount(8);
    prepare();
}

LiveConnection::~LiveConnection() {
    emit releasing();
}

QString LiveConnection::name() const {
    return toQt(m_saved.name);
}

QColor LiveConnection::color() const {
    if (m_state == State::Closed) return 0x9AA1AD;
    if (m_saved.name == Workspace::defaultConnectionName) return 0x4C9F50;
    constexpr std::array<QRgb, 5> others{0x4E79A7, 0xB07AA1, 0xE08A2B, 0x3FA7A0, 0x9C755F};
    return others[hashBytes(m_saved.name) % others.size()];
}

QString LiveConnection::whyNot(Operation operation) const {
    return toQt(m_connection->supports(operation).whyNot);
}

const TableSummary* LiveConnection::findTable(const TableName& table) const {
    const auto found = std::ranges::find(m_listing.tables, table, &TableSummary::name);
    return found == m_listing.tables.end() ? nullptr : &*found;
}

void LiveConnection::list(const Job::Failed& failed) {
    if (m_state != State::Listed) {
        m_state = State::Listing;
        emit changed();
    }
    m_lister.start(
        [](const Worker& worker) {
            return Listing{worker.connection.namespaces(worker.stop), worker.connection.tables(worker.stop)};
        },
        [this](Listing listing) {
            m_listing = std::move(listing);
            m_state = State::Listed;
            emit changed();
        },
        [this, failed](const Error& error) {
            m_listing = {};
            m_failure = messageOf(error);
            m_state = State::Failed;
            emit changed();
            if (failed) failed(error);
        });
}

void LiveConnection::announceChange(const TableName& table) {
    list();
    emit tableChanged(table);
}

void LiveConnection::release() {
    m_lister.cancel();
    emit releasing();
    // Closing may flush, so the last owner should be a worker.
    m_longJobs.start([connection = std::exchange(m_connection, nullptr)]() mutable { connection.reset(); });
    prepare();
    m_listing = {};
    m_state = State::Closed;
    emit released();
    emit changed();
}

void LiveConnection::setAccess(Access access) {
    const bool wasOpen = m_state != State::Closed;
    m_saved.access = access;
    release();
    if (wasOpen) list();
}

void LiveConnection::submit(Job::Length length, std::function<void(Connection&)> task) {
    // Whatever uses the connection opens it, and the navigator must show that.
    if (m_state == State::Closed) list();
    QThreadPool& pool = length == Job::Length::Short ? m_shortJobs : m_longJobs;
    pool.start([connection = m_connection, previousClosed = m_previousClosed, task = std::move(task)] {
        // Until then, this very process still holds the store.
        if (previousClosed.valid()) previousClosed.wait();
        task(*connection);
    });
}

void LiveConnection::prepare() {
    const auto closed = std::make_shared<std::promise<void>>();
    m_previousClosed = std::exchange(m_closed, closed->get_future().share());
    m_connection.reset(openConnection(m_saved.target, m_saved.access, m_clock).release(),
                       [closed, before = m_previousClosed](Connection* connection) {
                           delete connection;
                           if (before.valid()) before.wait();
                           closed->set_value();
                       });
}

} // namespace rowscope
