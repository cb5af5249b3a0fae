#include "app/studio/overview/overview_findings.h"

#include "app/monitor/investigator.h"
#include "app/studio/overview/watched_connection.h"
#include "app/studio/regions/finding_actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"

namespace rowscope {

OverviewFindings::OverviewFindings(WatchedConnection& watched)
    : m_watched(watched), m_list(new FindingList), m_job(watched.link()) {
    columnOf({label(tr("Findings"), Role::Heading), m_list}, this, {}, 8);
    connect(&watched, &WatchedConnection::changed, this, &OverviewFindings::investigate);
    connect(&watched.link(), &LiveConnection::changed, this, &OverviewFindings::showFound);
    showFound();
}

void OverviewFindings::investigate() {
    // A job would open a store that the user has let go of.
    if (m_job.isRunning() || m_watched.link().state() == LiveConnection::State::Closed) return;
    std::map<TableName, std::shared_ptr<Investigator>> before = std::exchange(m_investigators, {});
    std::vector<std::shared_ptr<Investigator>> investigators;
    for (const TableName& table : m_watched.overview()->summary.busiestTables) {
        const auto investigator = before.contains(table) ? before[table] : std::make_shared<Investigator>(table);
        investigator->setRecipe(m_watched.recipeOf(table), m_watched.studio().timeStyle());
        investigators.emplace_back(m_investigators[table] = investigator);
    }
    m_job.start(
        [investigators, snapshot = m_watched.monitor().snapshot(), standing = m_found.onServers](const Worker& worker) {
            Found found{findingsOnServers(*snapshot, standing), {}, snapshot->recentFrom >= snapshot->from};
            for (const auto& investigator : investigators) {
                std::vector<Finding> findings = investigator->update(worker.connection, *snapshot, worker.stop);
                const auto gravest = std::ranges::find_if(findings, &Finding::isAboutLoad);
                if (gravest != findings.end()) found.onTables.push_back(std::move(*gravest));
            }
            return found;
        },
        [this](Found found) {
            m_found = std::move(found);
            showFound();
        },
        [this](const Error& error) {
            if (error.kind() == ErrorKind::Stopped) return;
            m_found = {.failure = messageOf(error)};
            showFound();
        });
}

void OverviewFindings::showFound() {
    std::vector<Finding> findings = m_found.onServers;
    findings.insert(findings.end(), m_found.onTables.begin(), m_found.onTables.end());
    std::vector<FindingCard> cards = cardsOf(findings, m_watched.studio(), *this, m_watched.link());
    if (!m_found.failure.isEmpty()) {
        cards.push_back({"calm", tr("Cannot look for findings"),
                         tr("%1 The next sample tries again.").arg(m_found.failure), Tone::Muted});
    } else if (cards.empty() && m_found.isMeasuring) {
        cards.push_back({"calm", tr("Measuring"), tr("Findings about load need three samples."), Tone::Muted});
    } else if (cards.empty()) {
        cards.push_back({"calm", tr("No hotspot"),
                         tr("No server stands out, and no region of the busiest tables. A table's Regions page also "
                            "checks its sizes and files."),
                         Tone::Good});
    }
    m_list->setCards(std::move(cards));
}

} // namespace rowscope
