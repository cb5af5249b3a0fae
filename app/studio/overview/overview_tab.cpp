#include "app/studio/overview/overview_tab.h"

#include "app/studio/overview/overview_page.h"
#include "widgets/controls.h"
#include "widgets/frame/state_panel.h"

namespace rowscope {
namespace {

// In a saved session, by LoadMetric and by RankLevel.
const QStringList metricNames{"writes", "reads", "size", "memstore", "files", "regions"};
const QStringList levelNames{"namespaces", "tables", "regions", "servers", "transitions"};

} // namespace

OverviewTab::OverviewTab(Studio& studio, LiveConnection& link, QJsonObject state)
    : m_studio(studio), m_link(link), m_savedState(std::move(state)) {
    m_waitingScope.showError = [&studio](const QString& message) { emit studio.failed(message); };
    m_waitingScope.on(Command::Refresh, [this] { run(); });
    columnOf({}, this);
}

void OverviewTab::activate() {
    if (!m_link.isCluster()) run();
    if (layout()->count() > 0) return;
    auto* waiting = new StatePanel;
    waiting->present(tr("%1 waits to be run").arg(m_link.name()),
                     tr("This tab is from the last run. The cluster is not sampled until you ask, here or with F5."),
                     {{tr("Run"), [this] { run(); }}});
    layout()->addWidget(waiting);
}

void OverviewTab::run() {
    if (m_page) return;
    const qsizetype metric = std::max<qsizetype>(metricNames.indexOf(m_savedState["metric"].toString()), 0);
    const qsizetype level = levelNames.indexOf(m_savedState["level"].toString());
    clearLayout(*layout());
    m_page = new OverviewPage(m_studio, m_link,
                              metric < std::ssize(loadMetrics) ? OverviewMetric(loadMetrics[metric]) : std::nullopt,
                              level < 0 ? RankLevel::Tables : static_cast<RankLevel>(level));
    layout()->addWidget(m_page);
    setFocusProxy(m_page);
    connect(&m_page->watched().monitor(), &LoadMonitor::stateChanged, this, &StudioTab::statusChanged);
    m_studio.commands().refresh();
    emit statusChanged();
}

std::vector<const CommandScope*> OverviewTab::scopes() const {
    return {m_page ? &m_page->scope() : &m_waitingScope};
}

QString OverviewTab::status() const {
    return m_page ? m_page->watched().monitor().status() : m_link.name();
}

QJsonObject OverviewTab::state() const {
    if (!m_page) return m_savedState;
    const OverviewMetric metric = m_page->watched().metric();
    return {{"metric", metric ? metricNames[static_cast<int>(*metric)] : metricNames.back()},
            {"level", levelNames[static_cast<int>(m_page->watched().query().level)]}};
}

} // namespace rowscope
