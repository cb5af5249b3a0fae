#include "app/monitor/investigator.h"
#include "app/monitor/load_history.h"
#include "app/monitor/load_tracker.h"
#include "app/monitor/workload.h"
#include "app/monitor/write_scan.h"
#include "connectors/open/open_connection.h"
#include "tests/connectors/support/scratch_folder.h"
#include "tests/connectors/support/test_table.h"
#include "tests/hbase/test_cluster.h"
#include "tests/support/checks.h"

#include <QDeadlineTimer>
#include <QTest>

#include <future>
#include <list>

using namespace rowscope;
using namespace std::chrono_literals;

namespace {

using Pattern = Workload::Pattern;
using Kind = Finding::Kind;
using Action = Finding::Action;

constexpr auto patience = 120s;

// Calls `step` on another thread, over and over.
class Repeating {
public:
    explicit Repeating(std::function<void()> step)
        : m_done(std::async(std::launch::async, [this, step = std::move(step)] {
              while (!m_isOver) step();
          })) {}
    ~Repeating() { m_isOver = true; }

    // Lets the last step end, and throws what one threw.
    void finish() {
        m_isOver = true;
        m_done.get();
    }

private:
    std::atomic<bool> m_isOver = false;
    std::future<void> m_done;
};

// Samples a connection, and adds up one table's traffic.
class Watch {
public:
    Watch(Connection& connection, TableName table) : m_connection(connection), m_table(std::move(table)) { next(); }

    // A sample that holds all that was done before the call. A server may have been writing its report just then, so
    // that is its second report from now.
    const LoadSnapshot& next() {
        m_last = reportAfter(m_connection.loadReport({}));
        return soonest();
    }

    // Of the servers' next reports.
    const LoadSnapshot& soonest() {
        m_last = reportAfter(m_last);
        m_snapshot = m_tracker.add(m_last, systemClock().now());
        m_counted += m_snapshot.find(m_table)->totals.latest;
        return m_snapshot;
    }

    const LoadSnapshot& snapshot() const { return m_snapshot; }
    const Traffic& counted() const { return m_counted; }

private:
    LoadReport reportAfter(const LoadReport& before) const {
        for (const QDeadlineTimer deadline(patience); !deadline.hasExpired();) {
            QTest::qSleep(100);
            LoadReport report = m_connection.loadReport({});
            const auto table = std::ranges::find(report.tables, m_table, &TableReport::name);
            if (table != report.tables.end() && std::ranges::count(table->regions, 0, &RegionReport::reportedAt) == 0 &&
                std::ranges::equal(report.servers, before.servers, std::greater(), &ServerReport::reportedAt,
                                   &ServerReport::reportedAt)) {
                return report;
            }
        }
        fail(ErrorKind::TimedOut, "The servers have stopped reporting {}.", m_table.text());
    }

    Connection& m_connection;
    TableName m_table;
    LoadTracker m_tracker;
    LoadReport m_last;
    LoadSnapshot m_snapshot;
    Traffic m_counted;
};

std::string titlesOf(const std::vector<Finding>& findings) {
    std::string titles;
    for (const Finding& finding : findings) titles += (titles.empty() ? "" : "; ") + finding.title;
    return titles;
}

} // namespace

// Runs on the test cluster, or on a local store if ROWSCOPE_TEST_LOCAL is set.
class HotspotsTest : public QObject {
    Q_OBJECT

    TestTable create(std::string_view name) {
        const std::string unique = fmt::format("hotspots_{}_{}", QCoreApplication::applicationPid(), name);
        return m_tables.emplace_back(TestTable::create(*m_connection, unique, {{"f"}}, {"4", "8", "c"}));
    }

    void moveAway(const TestTable& table, BytesView row) {
        const std::vector<ServerInfo> servers = m_connection->servers({});
        table.move(row, servers[servers[0].name == table.regionOf(row).server ? 1 : 0].name);
    }

    WorkloadTotals sendEvenLoad(const TestTable& table) {
        return runWorkload(*m_connection, table.name(), {Pattern::Uniform, 0.25, 800, 100ms}, {}, {});
    }

    const bool m_isLocal = qEnvironmentVariableIsSet("ROWSCOPE_TEST_LOCAL");
    ScratchFolder m_folder;
    std::unique_ptr<Connection> m_connection;
    std::vector<TestTable> m_tables;

private slots:
    void initTestCase() {
        const std::string target = m_isLocal ? (m_folder / "store").string() : TestCluster::running().url();
        m_connection = openConnection(*Target::parse(target), Access::ReadWrite);
    }

    void cleanupTestCase() {
        for (const TestTable& table : m_tables) {
            m_connection->setEnabled(table.name(), false, {});
            m_connection->dropTable(table.name(), {});
        }
    }

    void eachLoadGetsItsFinding() {
        const std::array patterns{Pattern::Sequential, Pattern::Uniform, Pattern::Zipf, Pattern::HotRow};
        const std::array tables{create("sequential"), create("uniform"), create("zipf"), create("row")};
        std::array investigators{Investigator(tables[0].name()), Investigator(tables[1].name()),
                                 Investigator(tables[2].name()), Investigator(tables[3].name())};
        Watch watch(*m_connection, tables[3].name());
        std::list<Repeating> loads;
        for (std::size_t at = 0; at < tables.size(); ++at) {
            loads.emplace_back([this, name = tables[at].name(), pattern = patterns[at]] {
                runWorkload(*m_connection, name, {pattern, 0, 300, 500ms}, {}, {});
            });
        }

        // However slow the machine, each load runs until it has been seen for long enough.
        std::array<std::vector<Finding>, 4> findings;
        const auto hasSeenEnough = [&](std::size_t at) {
            const TableLoad& load = *watch.snapshot().find(tables[at].name());
            return load.totals.load.writeRequests >= 300 && (patterns[at] == Pattern::Uniform || !findings[at].empty());
        };
        for (const QDeadlineTimer deadline(patience); !std::ranges::all_of(std::array{0, 1, 2, 3}, hasSeenEnough);) {
            QVERIFY(!deadline.hasExpired());
            watch.soonest();
            for (std::size_t at = 0; at < tables.size(); ++at)
                findings[at] = investigators[at].update(*m_connection, watch.snapshot(), {});
            QCOMPARE(titlesOf(findings[1]), "");
        }
        for (Repeating& load : loads) load.finish();

        for (std::size_t at = 0; at < tables.size() && !m_isLocal; ++at) {
            if (patterns[at] == Pattern::Uniform) continue;
            QCOMPARE(titlesOf(findings[at]), "One region is hot with writes");
            QCOMPARE(findings[at][0].action, Action::Examine);
            investigators[at].examine(*m_connection, watch.snapshot(), findings[at][0].regions[0].id, {}, {});
            findings[at] = investigators[at].update(*m_connection, watch.snapshot(), {});
            QVERIFY(findings[at].at(0).evidence.ends_with("It cannot see reads."));
        }
        QCOMPARE(titlesOf(findings[0]), "Writes follow the end of the table");
        QCOMPARE(findings[0][0].action, Action::Redesign);
        QCOMPARE(findings[0][0].regions[0].startKey, "c");

        QCOMPARE(titlesOf(findings[2]), "One region is hot with writes");
        QCOMPARE(findings[2][0].action, Action::Split);
        const std::size_t below =
            tables[2].cells({.rows = {"", *findings[2][0].key}, .maxVersions = 100'000, .raw = true}).size();
        const std::size_t all = tables[2].cells({.maxVersions = 100'000, .raw = true}).size();
        QVERIFY2(below > all * 3 / 10 && below < all * 7 / 10, findings[2][0].evidence.c_str());

        QCOMPARE(titlesOf(findings[3]), "One row takes most writes");
        QCOMPARE(*findings[3][0].key, tables[3].rows());

        // Neither the scans nor the reads above leave a finding behind.
        for (int sample = 0; sample < 7; ++sample) {
            watch.soonest();
            for (std::size_t at = 0; at < tables.size(); ++at) {
                findings[at] = investigators[at].update(*m_connection, watch.snapshot(), {});
                QCOMPARE(std::ranges::count(findings[at], LoadMetric::Reads, &Finding::metric), 0);
            }
        }
        for (const std::vector<Finding>& left : findings) QCOMPARE(titlesOf(left), "");
    }

    void totalsAreExactIfTheLoadPausesForAReport() {
        const TestTable table = create("paused");
        Watch watch(*m_connection, table.name());
        LoadHistory history(m_folder / "workspace", "target");
        history.record(watch.snapshot());
        Traffic sent;
        const auto sendAndCompare = [&] {
            const WorkloadTotals totals = sendEvenLoad(table);
            sent += {totals.reads, totals.writes};
            history.record(watch.next());
            for (const Traffic& counted : {watch.counted(), history.totals(table.name(), {})}) {
                QCOMPARE(counted.writes, sent.writes);
                QCOMPARE(counted.reads, sent.reads);
            }
        };
        sendAndCompare();
        table.split("6");
        sendAndCompare();
        moveAway(table, "9");
        sendAndCompare();
        QCOMPARE(watch.snapshot().find(table.name())->regions.size(), 5U);
    }

    void withoutAPauseAtMostOneIntervalIsMissing() {
        const TestTable table = create("running");
        Watch watch(*m_connection, table.name());
        std::atomic<std::uint64_t> sent = 0;
        const std::uint64_t step = 80;
        Repeating load([&] {
            const WorkloadTotals totals = sendEvenLoad(table);
            sent += totals.reads + totals.writes;
        });
        // Only the region that closes loses counts: those from its last report to its closing.
        std::uint64_t mayBeMissing = 0;
        const auto across = [&](const std::function<void()>& change) {
            const std::uint64_t before = sent;
            watch.next();
            change();
            mayBeMissing += (sent + step - before) / 3;
        };
        across([&] { table.split("6"); });
        across([&] { moveAway(table, "9"); });
        load.finish();
        watch.next();
        const std::uint64_t counted = watch.counted().reads + watch.counted().writes;
        QVERIFY2(counted <= sent && counted + mayBeMissing >= sent,
                 fmt::format("{} of {}, less at most {}", counted, sent.load(), mayBeMissing).c_str());
    }

    void theScanSaysWhatItCannotSee() {
        const TestTable table = create("hidden");
        Watch watch(*m_connection, table.name());
        for (int write = 0; write < 100; ++write) {
            table.put(fmt::format("1-{}", write), "f:q", "own time", write % 2 == 0 ? 5 : endOfTime - 5);
            table.put("5-flushed", "f:q", "replaced");
            table.change("9-counter", {Change::increment(column("f:n"), 1)});
            table.change(fmt::format("d-{}", write),
                         {Change::put(column("f:a"), "1"), Change::put(column("f:b"), "2")});
        }
        m_connection->flushRegions(table.name(), {table.regionOf("5").id}, {}, {});
        const TableLoad& load = *watch.next().find(table.name());
        const auto scan = [&](BytesView row) {
            return scanRecentWrites(*m_connection, table.name(), *load.regionHolding(row), {}, {}, {});
        };

        QVERIFY(scan("1").basis().find("saw no write, of about") != std::string::npos);
        QCOMPARE(scan("5").requests.size(), 1U);
        QVERIFY(scan("5").missesMost());
        QCOMPARE(scan("9").requests.size(), 100U);
        QCOMPARE(scan("d").requests.size(), 100U);
        QVERIFY(!scan("d").missesMost());
    }
};

QTEST_GUILESS_MAIN(HotspotsTest)
#include "hotspots_test.moc"
