#include "app/studio/regions/servers_panel.h"

#include "app/studio/regions/region_actions.h"
#include "widgets/controls.h"
#include "widgets/design/tones.h"
#include "widgets/load/heat_scale.h"
#include "widgets/load/server_bars.h"
#include "widgets/text.h"

namespace rowscope {

ServersPanel::ServersPanel(WatchedTable& watched)
    : m_watched(watched), m_heading(label({}, Role::Heading)), m_bars(named(new ServerBars, tr("Server shares"))),
      m_hint(paragraph({}, Role::Muted)) {
    Studio& studio = watched.table().studio();
    QPushButton* balance = actionButton(studio.commands().action(Command::Balance), tr("Balance…"), Role::Link);
    m_heading->setMinimumWidth(1);
    m_bars->setAcceptDrops(true); // where no region may move, the dialog says why
    columnOf({m_bars, m_hint}, this, {}, 4)->insertLayout(0, rowOf({m_heading, nullptr, balance}));
    connect(&watched, &WatchedTable::loadChanged, this, &ServersPanel::showLoad);
    connect(&watched, &WatchedTable::looksChanged, this, &ServersPanel::showLoad);
    connect(&watched.table().link(), &LiveConnection::changed, this, &ServersPanel::showLoad);
    // Queued, so that the dialog opens once the drag is over.
    connect(
        m_bars, &ServerBars::regionsDropped, this,
        [this, &studio](const QString& server) {
            if (m_watched.selection().empty()) return;
            askToMove(studio, *this, {&m_watched.table().link(), m_watched.table().name(), m_watched.selectedRegions()},
                      server.toStdString());
        },
        Qt::QueuedConnection);
}

void ServersPanel::showLoad() {
    const TableLoad* load = m_watched.load().get();
    if (!load) return;
    const LoadSnapshot& snapshot = *m_watched.snapshot();
    const LoadMetric metric = m_watched.metric();
    std::vector<double> amounts(snapshot.servers.size());
    std::vector<std::size_t> counts(snapshot.servers.size());
    double total = 0;
    for (const WatchedRegion& region : load->regions) {
        const std::optional<std::size_t> server = snapshot.serverIndex(region.server);
        if (!server) continue;
        amounts[*server] += amountOf(region, metric);
        total += amountOf(region, metric);
        ++counts[*server];
    }
    std::vector<ServerBar> bars(snapshot.servers.size());
    for (std::size_t server = 0; server < bars.size(); ++server) {
        ServerBar& bar = bars[server];
        bar.name = toQt(snapshot.servers[server].name);
        bar.note = countText(counts[server], tr("region"), tr("regions"));
        if (total > 0) bar.note.prepend(QString("%1% · ").arg(qRound(100 * amounts[server] / total)));
        bar.pieces = {{amounts[server], seriesColor(server), bar.name + '\n' + amountText(metric, amounts[server])}};
    }
    m_bars->setBars(std::move(bars));

    const QStringList shares{tr("writes"), tr("reads"), tr("size"), tr("memstore"), tr("files")};
    m_heading->setText(tr("Servers · share of %1").arg(shares[static_cast<int>(metric)]));
    const bool canMove = m_watched.table().whyNot(Operation::Move).isEmpty();
    QStringList hints;
    if (canMove) hints << tr("Drag regions to a server to move them.");
    if (snapshot.cluster.hasVirtualServers) hints << tr("These servers are virtual: labels within this program.");
    m_hint->setText(hints.join(' '));
}

} // namespace rowscope
