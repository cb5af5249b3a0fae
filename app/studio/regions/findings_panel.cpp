#include "app/studio/regions/findings_panel.h"

#include "app/studio/regions/finding_actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QAction>
#include <QPointer>

namespace rowscope {

FindingsPanel::FindingsPanel(WatchedTable& watched)
    : m_watched(watched), m_investigator(std::make_shared<Investigator>(watched.table().name())),
      m_list(new FindingList), m_job(watched.table().link()) {
    columnOf({label(tr("Findings"), Role::Heading), m_list}, this, {}, 8);
    OpenTable& table = watched.table();
    connect(&watched, &WatchedTable::loadChanged, this, &FindingsPanel::investigate);
    connect(&watched, &WatchedTable::looksChanged, this, &FindingsPanel::readClues);
    connect(&table, &OpenTable::schemaRead, this, &FindingsPanel::readClues);
    connect(&table.link(), &LiveConnection::changed, this, &FindingsPanel::showVerdict);
    // The command changes when a task starts or ends.
    connect(table.studio().commands().action(Command::ExamineRegion), &QAction::enabledChanged, this,
            &FindingsPanel::showVerdict);
    m_verdict.calm = calmOf({}, {});
    showVerdict();
    readClues();
}

void FindingsPanel::examine(const RegionInfo& region) {
    m_watched.select(KeyRange{region.startKey, region.endKey});
    m_watched.table().startTask(
        tr("Scanning the region's recent versions"),
        [investigator = m_investigator, snapshot = m_watched.snapshot(), id = region.id](const Worker& worker) {
            investigator->examine(worker.connection, *snapshot, id, worker.progress, worker.stop);
        },
        [panel = QPointer(this)] {
            if (!panel) return;
            panel->investigate();
            emit panel->examined();
        });
}

void FindingsPanel::readClues() {
    const OpenTable& table = m_watched.table();
    m_investigator->setRecipe(table.keyRecipe(), table.studio().timeStyle());
    if (table.schema()) m_investigator->setSchema(*table.schema());
    investigate();
}

void FindingsPanel::investigate() {
    // A job would open a store that the user has let go of.
    if (!m_watched.load() || m_watched.table().link().state() == LiveConnection::State::Closed) return;
    m_isBehind = m_job.isRunning();
    if (m_isBehind) return;
    m_job.start(
        [investigator = m_investigator, snapshot = m_watched.snapshot(), load = m_watched.load(),
         standing = m_verdict.onServers](const Worker& worker) {
            const bool countsRows =
                worker.connection.recentRequests(load->name, KeyRange::ofRow({}), worker.stop).has_value();
            return Verdict{investigator->update(worker.connection, *snapshot, worker.stop),
                           findingsOnServers(*snapshot, standing), calmOf(*snapshot, *load), countsRows};
        },
        [this](Verdict verdict) {
            m_verdict = std::move(verdict);
            showVerdict();
            if (m_isBehind) investigate();
        },
        [this](const Error& error) {
            m_verdict = {
                .calm = {.title = tr("Cannot look for findings").toStdString(),
                         .evidence = tr("%1 The next sample tries again.").arg(messageOf(error)).toStdString()}};
            showVerdict();
        });
}

void FindingsPanel::showVerdict() {
    OpenTable& table = m_watched.table();
    std::vector<Finding> findings = m_verdict.onTable;
    std::ranges::copy_if(m_verdict.onServers,
                         std::inserter(findings, std::ranges::find_if_not(findings, &Finding::isAboutLoad)),
                         [&](const Finding& finding) { return finding.table == table.name(); });
    m_watched.advisedSplits.clear();
    for (const Finding& each : m_verdict.onTable) {
        if (each.action == Finding::Action::Split && each.key)
            m_watched.advisedSplits.emplace(each.regions[0].id, *each.key);
    }
    FindingHooks hooks{.select = [this](const Finding& finding) { select(finding); },
                       .whyNoExamine = table.whyNoTask()};
    if (!m_verdict.countsRows) hooks.examine = [this](const Finding& finding) { examine(finding.regions[0]); };
    std::vector<FindingCard> cards = cardsOf(findings, table.studio(), *this, table.link(), hooks);
    if (std::ranges::none_of(findings, &Finding::isAboutLoad)) {
        const Calm& calm = m_verdict.calm;
        cards.insert(cards.begin(), {"calm", toQt(calm.title), toQt(calm.evidence),
                                     calm.state == Calm::State::Even ? Tone::Good : Tone::Muted});
    }
    m_list->setCards(std::move(cards));
}

void FindingsPanel::select(const Finding& finding) {
    if (!m_watched.load()) return;
    const std::vector<WatchedRegion>& regions = m_watched.load()->regions;
    std::vector<std::size_t> selection;
    for (const RegionInfo& each : finding.regions) {
        if (const WatchedRegion* region = m_watched.load()->regionHolding(each.startKey))
            selection.push_back(region - regions.data());
    }
    m_watched.select(std::move(selection));
}

} // namespace rowscope
