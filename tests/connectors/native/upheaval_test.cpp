#include "tests/connectors/native/cluster_fixture.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;
using namespace std::chrono_literals;

// Each case leaves the cluster with one master and two region servers, as it found it.
class UpheavalTest : public QObject {
    Q_OBJECT

    ClusterFixture m_hbase;

    const TestCluster& cluster() { return m_hbase.cluster(); }
    Connection& connection() { return m_hbase.connection(); }

    std::string processOf(const RegionInfo& region) {
        return region.server == cluster().endpointOf("rs1").text() ? "rs1" : "rs2";
    }

    void bringBack(const std::string& process) {
        cluster().up(process);
        QTRY_COMPARE_WITH_TIMEOUT(connection().servers({}).size(), 2U, 120'000);
    }

private slots:
    void aLongScanReturnsEachRowOnceWhateverHappens_data() {
        QTest::addColumn<bool>("reversed");
        QTest::newRow("forward") << false;
        QTest::newRow("reversed") << true;
    }

    void aLongScanReturnsEachRowOnceWhateverHappens() {
        QFETCH(const bool, reversed);
        constexpr int rowCount = 60'000;
        const TestTable table = m_hbase.create({{"f"}, {"g"}}, {ClusterFixture::rowKey(25'000)});
        const std::vector<Column> columns{{"f", "a"}, {"f", "b"}, {"g", "c"}};
        m_hbase.fill(table, rowCount, columns, Bytes(50, 'v'));
        const auto keyAt = [reversed](int step) {
            return ClusterFixture::rowKey(reversed ? rowCount - 1 - step : step);
        };
        const auto regionAt = [&](int step) { return m_hbase.regionHolding(table, keyAt(step)); };

        std::string killed;
        std::map<int, std::function<void()>> events{
            {5000, [&] { m_hbase.moveToAnotherServer(table, keyAt(5000)); }},
            {10'000, [&] { connection().split(table.name(), regionAt(10'000).id, keyAt(15'000), {}); }},
            {20'000, [&] { QTest::qSleep(12'000); }}, // the test cluster's lease is 10 s
            {22'000, [&] { connection().split(table.name(), regionAt(50'000).id, keyAt(50'000), {}); }},
            {40'000, [&] { cluster().kill(killed = processOf(regionAt(40'000))); }},
        };
        // The scan has a connection of its own, which hears of none of this.
        const auto scanning = connectToCluster(cluster().address(), {.retries = 3min});
        int cells = 0;
        int wrong = 0;
        scanning->forEachCell(table.name(), {.reversed = reversed, .pageBytes = 50'000}, {}, [&](const CellView& cell) {
            wrong += cell.row != keyAt(cells / 3) || cell.column() != columns[cells % 3];
            if (const auto event = events.extract(++cells / 3)) event.mapped()();
        });
        bringBack(killed);
        QCOMPARE(wrong, 0);
        QCOMPARE(cells, 3 * rowCount);
        QCOMPARE(connection().regions(table.name(), {}, {}).size(), 4U);
    }

    void aRowIsReadAsItWasWhenItsScannerIsLostInsideIt() {
        const TestTable table = m_hbase.create({{"f"}});
        const std::vector<Column> columns = numberedColumns({{"f", 2000}});
        m_hbase.fill(table, 1, columns, Bytes(500, 'o'));
        std::set<Bytes> values;
        connection().forEachCell(table.name(), {.pageBytes = 1000}, {}, [&](const CellView& cell) {
            if (values.empty()) {
                table.put(cell.row, "f:01999", "new");
                QTest::qSleep(12'000);
            }
            values.emplace(cell.value);
        });
        QCOMPARE(values.size(), 1U);
    }

    void dataOutlivesTheMasterAndTheNextOneIsFollowed() {
        const TestTable table = m_hbase.create({{"f"}});
        const auto byRegistry =
            connectToCluster({ClusterAddress::Registry::Rpc, {cluster().endpointOf("master")}}, {.retries = 3min});
        QVERIFY(byRegistry->findTable(table.name(), {}));
        cluster().up("master2");
        cluster().kill("master");
        TestTable(*connectToCluster(cluster().address()), table.name().text()).put("r", "f:q", "x", 1);
        QCOMPARE(table.scan(), lines({"r f:q @1 x"}));

        table.alter("f", {{"VERSIONS", "2"}});
        QCOMPARE(byRegistry->describe(table.name(), {}).family("f").attributes.at("VERSIONS"), "2");
        cluster().kill("master2");
        cluster().resume();
    }
};

QTEST_GUILESS_MAIN(UpheavalTest)
#include "upheaval_test.moc"
