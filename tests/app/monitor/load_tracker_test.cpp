#include "app/monitor/load_tracker.h"
#include "app/monitor/region_listing.h"
#include "tests/support/checks.h"

#include <QTest>

#include <random>

using namespace rowscope;

namespace {

RegionReport region(const EncodedName& id, const Bytes& start, const Bytes& end, const std::string& server = "a") {
    RegionReport made;
    made.id = id;
    made.startKey = start;
    made.endKey = end;
    made.server = server;
    return made;
}

// Two servers and one table, whose counters the test moves by hand.
struct World {
    LoadTracker tracker;
    Timestamp now = 1'000'000;
    std::vector<ServerReport> servers{{"a", 1}, {"b", 1}};
    std::vector<RegionReport> regions{region("1", "", "m"), region("2", "m", "", "b")};
    LoadSnapshot last;

    // `reported` is how much later the servers' reports are than their last, by their own clocks.
    const TableLoad& sample(Timestamp elapsed = 5000, std::optional<Timestamp> reported = {}) {
        now += elapsed;
        for (ServerReport& server : servers) server.reportedAt += reported.value_or(elapsed);
        for (RegionReport& each : regions) each.reportedAt = each.server.empty() ? 0 : servers[0].reportedAt;
        last = tracker.add({{}, servers, {{TableName::parse("t"), regions}}}, now);
        return last.tables.front();
    }
};

} // namespace

class LoadTrackerTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstSampleHasNoTraffic() {
        World world;
        world.regions[0].writeRequests = 1'000'000;
        QCOMPARE(world.sample().totals.latest.writes, 0U);
        QVERIFY(!world.last.hasTraffic());
        QVERIFY(!world.last.tables[0].regions[0].hasTraffic);
    }

    void ratesGoByTheServersClock() {
        World world;
        world.sample();
        world.regions[0].writeRequests += 300;
        QCOMPARE(world.sample(5000, 3000).regions[0].latest.writeRate, 100.0);
        world.regions[0].writeRequests += 600;
        world.regions[1].readRequests += 90;
        const TableLoad& table = world.sample(5000, 6000);
        QCOMPARE(table.regions[0].latest.writeRate, 100.0);
        QCOMPARE(table.regions[1].recent.readRate, 10.0);
        QCOMPARE(table.regions[1].busySamples, 1);
        QCOMPARE(world.last.servers[1].totals.latest.reads, 90U);
    }

    void aRepeatedReportKeepsItsRatesForAWhile() {
        World world;
        world.sample();
        world.regions[0].writeRequests += 500;
        world.sample();
        const Traffic repeated = world.sample(2000, 0).regions[0].latest;
        QCOMPARE(repeated.writes, 0U);
        QCOMPARE(repeated.writeRate, 100.0);
        QVERIFY(!world.sample(20'000, 0).regions[0].hasTraffic);
    }

    void aCounterThatStartsAgainIsNoSpike_data() {
        QTest::addColumn<QString>("cause");
        for (const char* cause : {"reopened", "moved", "restarted", "split"}) QTest::newRow(cause) << cause;
    }
    void aCounterThatStartsAgainIsNoSpike() {
        QFETCH(const QString, cause);
        World world;
        world.regions[0].writeRequests = cause == "reopened" ? 1'000'000 : 20;
        world.sample();
        if (cause == "moved") world.regions[0].server = "b";
        if (cause == "restarted") ++world.servers[0].startedAt;
        if (cause == "split") world.regions[0].id = "3";
        world.regions[0].writeRequests = 50;
        const Traffic traffic = world.sample().totals.latest;
        QCOMPARE(traffic.writes, 50U);
        QCOMPARE(traffic.writeRate, 10.0);
        // Part of that interval was never reported, so it must not drag the recent rate down.
        world.regions[0].writeRequests += 500;
        QCOMPARE(world.sample().totals.recent.writeRate, 100.0);
    }

    void anOldRegionThatTurnsUpIsNoSpike() {
        World world;
        world.sample(1'000'000);
        world.regions[0].id = "3";
        world.regions[0].createdAt = 1;
        world.regions[0].writeRequests = 1'000'000;
        QCOMPARE(world.sample().totals.latest.writes, 0U);
        world.regions[0].writeRequests += 7;
        QCOMPARE(world.sample().totals.latest.writes, 7U);
    }

    void timeNotSampledIsNotCounted() {
        World world;
        world.sample();
        for (const Timestamp elapsed : {3'600'000, -60'000}) {
            world.regions[0].writeRequests += 900;
            QCOMPARE(world.sample(elapsed, 5000).totals.latest.writes, 0U);
            QVERIFY(!world.last.hasTraffic());
        }
    }

    void totalsSurviveAnyChanges() {
        for (unsigned seed = 0; seed < 50; ++seed) {
            std::mt19937 random(seed);
            World world;
            world.sample();
            std::uint64_t sent = 0;
            std::uint64_t counted = 0;
            for (int step = 0; step < 60; ++step) {
                RegionReport& changed = world.regions[random() % 2];
                const unsigned change = random() % 5;
                if (change < 3) {
                    const std::string other = changed.server == "a" ? "b" : "a";
                    if (change == 0) changed.id += '+';
                    changed.server = change == 2 ? "" : other;
                    changed.writeRequests = 0;
                    if (change == 2) { // it is between servers for one sample
                        counted += world.sample().totals.latest.writes;
                        changed.server = other;
                    }
                }
                for (RegionReport& each : world.regions) {
                    const unsigned writes = random() % 1000;
                    each.writeRequests += writes;
                    sent += writes;
                }
                counted += world.sample().totals.latest.writes;
            }
            QVERIFY2(counted == sent, qPrintable(QString("seed %1").arg(seed)));
        }
    }

    void findsHolesAndOverlaps() {
        World world;
        QVERIFY(world.sample().holes.empty() && world.last.tables[0].overlaps.empty());
        world.regions = {region("1", "b", "f"), region("r", "b", "f", "b"), region("2", "c", "d"),
                         region("3", "e", "g"), region("4", "k", "x")};
        world.regions[1].replica = 1;
        const TableLoad& table = world.sample();
        QCOMPARE(table.holes, std::vector<KeyRange>({{"", "b"}, {"g", "k"}, {"x", ""}}));
        QCOMPARE(table.overlaps, std::vector<KeyRange>({{"c", "d"}, {"e", "f"}}));
        QCOMPARE(table.totals.regionCount, 4U);
        QCOMPARE(table.regionHolding("d")->id, "1");
        QVERIFY(!table.regionHolding("h"));
    }

    void roundedSizesAreNotShownAsExact() {
        const ClusterFacts cluster{.countsWholeMegabytes = true};
        QCOMPARE(reportedSizeText(mebibyte, 2, cluster), "<2 MB");
        QCOMPARE(reportedSizeText(400 * mebibyte, 400, cluster), "<800 MB");
        QCOMPARE(reportedSizeText(400 * mebibyte, 2, cluster), "400 MB");
        QCOMPARE(reportedSizeText(mebibyte, 2, {}), "1 MB");
    }

    void listsAndExportsRegions() {
        World world;
        world.regions = {region("abcdef01", "", "=SUM(A1)"), region("2", "=SUM(A1)", "m,\xFF", ""),
                         region("3", "m,\xFF", "", "b")};
        world.sample();
        world.regions[2].writeRequests = 10;
        const TableLoad& table = world.sample();
        using Lines = std::vector<std::size_t>;
        const auto listed = [&](const RegionListing& listing) { return listRegions(table, listing, {}, {}); };
        QCOMPARE(listed({"", 3, true}), Lines({2, 0, 1}));
        QCOMPARE(listed({"", 3, false}), Lines({0, 2, 1}));
        QCOMPARE(listed({"", 1, true}), Lines({2, 1, 0}));
        QCOMPARE(listed({" sum  \\xff"}), Lines({1}));
        QCOMPARE(listed({"ABCDEF"}), Lines({0}));
        QCOMPARE(regionSheet(table, Lines{1, 2}, regionColumns().first(4), ','),
                 "start_key,end_key,server,writes_per_second\n"
                 "\\x3DSUM(A1),\"m,\\xFF\",,\n"
                 "\"m,\\xFF\",,b,2.000\n");
    }
};

QTEST_GUILESS_MAIN(LoadTrackerTest)
#include "load_tracker_test.moc"
