#include "app/monitor/workload.h"
#include "app/studio/regions/region_actions.h"
#include "tests/app/studio/window_driver.h"
#include "tests/hbase/test_cluster.h"

#include <QPushButton>

using namespace rowscope;

// The dialogs for regions against a real HBase. Each case goes on from the last.
class ClusterActionsTest : public QObject {
    Q_OBJECT

    std::vector<RegionInfo> regions() const { return m_other->regions(m_table, {}, {}); }

    template <typename Ask, typename... More>
    void ask(Ask askTo, std::size_t first, std::size_t count, const More&... more) const {
        const std::vector<RegionInfo> all = regions();
        const std::span chosen = std::span(all).subspan(first, count);
        askTo(m_user->studio(), m_user->window(), {m_link, m_table, {chosen.begin(), chosen.end()}}, more...);
        m_user->settle();
    }

    void dropTable() const {
        if (!m_other->findTable(m_table, {})) return;
        m_other->setEnabled(m_table, false, {});
        m_other->dropTable(m_table, {});
    }

    const TestCluster m_cluster = TestCluster::running();
    const TableName m_table = TableName::parse("region_actions");
    const std::unique_ptr<Connection> m_other = openConnection({{}, m_cluster.address()}, Access::ReadWrite);
    std::optional<WindowDriver> m_user;
    LiveConnection* m_link = nullptr;

private slots:
    void initTestCase() {
        dropTable();
        m_other->createTable({m_table, {{"f"}}}, {"2", "4", "6", "8"}, {});
        m_user.emplace();
        m_link = &m_user->studio().add({"prod", {{}, m_cluster.address()}, Access::ReadWrite});
        emit m_user->studio().openRequested(m_link, m_table);
        m_user->settle();
    }

    void cleanupTestCase() {
        m_user.reset();
        dropTable();
    }

    void aWorkloadCountsAsTheRegionsDoButTheWindowRunsNone() {
        const RegionLoad before = totalOf(regions());
        const Workload workload{.readShare = 0.25, .rate = 400, .duration = std::chrono::milliseconds(500)};
        const WorkloadTotals totals = runWorkload(*m_other, m_table, workload, {}, {});
        QCOMPARE(totalOf(regions()).writeRequests - before.writeRequests, totals.writes);
        QCOMPARE(totalOf(regions()).readRequests - before.readRequests, totals.reads);
        QVERIFY(m_user->studio().commands().whyNot(Command::RunWorkload).contains("only on a local store"));
    }

    void flushesAndCompacts() {
        ask(askToFlush, 0, 2);
        m_user->click("Flush");
        QVERIFY(m_user->shows("Flushed 2 regions: 0 store files became 2."));
        m_other->mutate(m_table, {"0", {Change::put({"f", "q"}, "v")}}, {}, {});
        m_other->flushRegions(m_table, {regions()[0].id}, {}, {});
        ask(askToCompact, 0, 1, CompactionKind::Major);
        m_user->click("Compact");
        QVERIFY(m_user->shows("Compacted 1 region: 2 store files became 1."));
    }

    void splitsRowsThatAreInTheMemstore() {
        ask(askToSplit, 4, 1, std::nullopt);
        m_user->click("Split");
        QVERIFY(m_user->shows("Split at "));
        QCOMPARE(regions().size(), 6U);
    }

    // The halves' old files stay until a chore removes them, which can be at any moment.
    void aRegionJustSplitShowsTheWayOut() {
        ask(askToSplit, 5, 1, std::nullopt);
        const bool isRefused = !m_user->find<QPushButton>("Split")->isEnabled();
        QCOMPARE(m_user->shows("cannot split yet"), isRefused);
        QCOMPARE(m_user->has<QPushButton>("Compact it now"), isRefused);
        if (isRefused) {
            m_user->click("Compact it now");
            const ChangeLog& log = m_user->studio().changes();
            QVERIFY(log.script(log.rowCount() - 1).find("\ncompact '" + regions()[5].id) != std::string::npos);
        }
        m_user->click("Cancel");
    }

    void moves() {
        const std::vector<ServerInfo> servers = m_other->servers({});
        const std::string other = servers.at(servers[0].name == regions()[5].server ? 1 : 0).name;
        ask(askToMove, 5, 1, other);
        m_user->click("Move");
        QVERIFY(m_user->shows("is now on " + QString::fromStdString(other)));
        QCOMPARE(regions()[5].server, other);
    }

    void mergesMoreThanTwoOrSaysHowFarItCame() {
        ask(askToMerge, 0, 4);
        m_user->click("Merge");
        const std::size_t left = regions().size() - 2; // the halves of the last region stay
        QVERIFY(left <= 2);
        QVERIFY(m_user->shows(QString("Merged 4 regions into %1").arg(left)));
        QCOMPARE(m_user->shows("The rest has to wait"), left > 1);
        QVERIFY(!m_user->shows("Only neighbours") && !m_user->shows("Left out"));
    }
};

QTEST_MAIN(ClusterActionsTest)
#include "cluster_actions_test.moc"
