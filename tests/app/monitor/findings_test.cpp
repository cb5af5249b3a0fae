#include "app/monitor/investigator.h"
#include "app/monitor/load_tracker.h"
#include "app/monitor/write_scan.h"
#include "connectors/open/open_connection.h"
#include "tests/connectors/support/scratch_folder.h"
#include "tests/connectors/support/test_table.h"
#include "tests/support/checks.h"
#include "tests/support/manual_clock.h"

#include <QTest>

#include <random>

using namespace rowscope;

namespace {

using Action = Finding::Action;
using Rates = std::map<std::size_t, std::uint64_t>; // per second, by region

constexpr std::uint64_t megabyte = mebibyte;
const std::string hotWrites = "One region is hot with writes";

// One table whose counters the test moves. Region n starts at n in six digits, and the servers take them in turn.
struct Scene {
    explicit Scene(std::size_t regionCount, std::size_t serverCount = 4) : regions(regionCount) {
        for (std::size_t at = 0; at < serverCount; ++at) report.servers.push_back({fmt::format("s{}", at), 1});
        for (std::size_t at = 0; at < regionCount; ++at) {
            regions[at].id = std::to_string(at);
            regions[at].server = report.servers[at % serverCount].name;
            if (at > 0) regions[at].startKey = regions[at - 1].endKey = fmt::format("{:06}", at);
        }
        sample();
    }

    void sample(const Rates& writes = {}, const Rates& reads = {}) {
        now += 5000;
        for (const auto& [at, rate] : writes) regions[at].writeRequests += 5 * rate;
        for (const auto& [at, rate] : reads) regions[at].readRequests += 5 * rate;
        for (RegionReport& region : regions) {
            region.reportedAt = now;
            region.writeRequests += 5 * background;
        }
        for (ServerReport& server : report.servers) server.reportedAt = now;
        report.tables = {{TableName::parse("t"), regions}};
        snapshot = tracker.add(report, now);
        clues.standing = findingsOnTable(snapshot, table(), clues);
        clues.suspects = suspectsIn(snapshot, table());
        onServers = findingsOnServers(snapshot, onServers);
    }

    // The titles on the table, once that load has lasted.
    std::string under(const Rates& writes = {}, const Rates& reads = {}) {
        for (int count = 0; count < 4; ++count) sample(writes, reads);
        return titles();
    }

    void split(std::size_t at, const Bytes& key) {
        RegionReport upper;
        upper.id = regions[at].id + "u";
        upper.server = regions[at].server;
        upper.startKey = key;
        upper.endKey = std::exchange(regions[at].endKey, key);
        regions[at].id += "l";
        regions[at].writeRequests = 0;
        regions.insert(regions.begin() + static_cast<std::ptrdiff_t>(at) + 1, upper);
    }

    // A scan of that region saw these rows written, a millisecond apart.
    RowEvidence& scanned(std::size_t at, int count, const std::function<int(int)>& rowOf) {
        const auto evidence =
            std::make_shared<RowEvidence>(RowEvidence{.rows = {regions[at].startKey, regions[at].endKey},
                                                      .takenAt = now,
                                                      .isScanned = true,
                                                      .span = 10'000,
                                                      .expectedWrites = 300});
        for (int write = 0; write < count; ++write)
            evidence->requests.push_back({fmt::format("{}-{:04}", regions[at].startKey, rowOf(write)), write, true});
        clues.evidence = {evidence};
        return *evidence;
    }

    void fill(std::uint64_t bytes) {
        for (RegionReport& region : regions) {
            region.storeFileBytes = bytes;
            region.storeFileCount = 1;
        }
    }

    void empty(std::initializer_list<std::size_t> places) {
        for (const std::size_t at : places) regions[at].storeFileBytes = regions[at].storeFileCount = 0;
    }

    static std::string titlesOf(const std::vector<Finding>& findings) {
        std::string text;
        for (const Finding& finding : findings) text += (text.empty() ? "" : "; ") + finding.title;
        return text;
    }

    const TableLoad& table() const { return snapshot.tables[0]; }
    std::string titles() const { return titlesOf(clues.standing); }
    std::string serverTitles() const { return titlesOf(onServers); }
    const Finding& first() const { return clues.standing.at(0); }
    bool says(std::string_view words) const { return first().evidence.find(words) != std::string::npos; }
    std::string calm() const { return calmOf(snapshot, table()).title; }

    LoadReport report;
    std::vector<RegionReport> regions;
    std::uint64_t background = 0; // writes per second in every region
    Timestamp now = 1'800'000'000'000;
    LoadTracker tracker;
    LoadSnapshot snapshot;
    TableClues clues;
    std::vector<Finding> onServers;
};

int scattered(int write) {
    return write * 37 % 100;
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void anIdleOrEvenTableHasNone() {
        Scene scene(8);
        QCOMPARE(scene.calm(), "Measuring the load");
        QCOMPARE(scene.under(), "");
        QCOMPARE(scene.calm(), "The table is idle");
        QCOMPARE(scene.under({{3, 15}}), "");
        QCOMPARE(scene.calm(), "The table is nearly idle");
        scene.background = 5000;
        QCOMPARE(scene.under() + scene.serverTitles(), "");
        QCOMPARE(scene.calm(), "The load is even");
    }

    void randomTrafficHasNone() {
        std::mt19937 random(7); // NOLINT(cert-msc32-c, cert-msc51-cpp, bugprone-random-generator-seed)
        for (const double mean : {0.2, 2.0, 15.0, 200.0}) {
            Scene scene(12);
            for (int sample = 0; sample < 200; ++sample) {
                for (RegionReport& region : scene.regions)
                    region.writeRequests += std::poisson_distribution<std::uint64_t>(5 * mean)(random);
                scene.sample();
                QCOMPARE(scene.titles() + scene.serverTitles(), "");
            }
        }
    }

    void aBurstOfOneOrTwoSamplesIsNoHotspot() {
        for (const int length : {1, 2}) {
            for (const std::uint64_t background : {0, 30}) {
                Scene scene(8);
                scene.background = background;
                scene.under();
                for (int sample = 0; sample < 7; ++sample) {
                    scene.sample({}, {{2, sample < length ? 10'000 : 0}});
                    QCOMPARE(scene.titles(), "");
                }
            }
        }
    }

    void aHotRegionStandsUntilItsLoadHasGone() {
        Scene scene(200);
        scene.background = 1;
        QCOMPARE(scene.under({{70, 999}}), hotWrites);
        QCOMPARE(scene.first().action, Action::Examine);
        QVERIFY(scene.says("The region from 000070 takes 83% of writes (1,000/s)."));
        QVERIFY(scene.says("cannot see reads"));
        QCOMPARE(scene.serverTitles(), ""); // no move would help
        for (const std::uint64_t rate : {0, 999, 0, 0, 999, 24, 19, 24, 17, 19}) {
            scene.sample({{70, rate}});
            QCOMPARE(scene.titles(), hotWrites);
        }
        QCOMPARE(scene.under(), "");
    }

    void hotReadsAreNotOfferedAScan() {
        Scene scene(8);
        QCOMPARE(scene.under({}, {{0, 500}}), "One region is hot with reads");
        QCOMPARE(scene.first().action, Action::Split);
        QVERIFY(scene.says("a scan cannot see reads"));
        QCOMPARE(scene.under({{0, 500}}, {{0, 500}}), hotWrites);
        QVERIFY(scene.says("also takes 100% of reads"));
    }

    void theOnlyRegionIsHotUnderAHeavyLoad() {
        Scene scene(1);
        QCOMPARE(scene.under({{0, 60}}), "");
        QCOMPARE(scene.under({{0, 600}}), hotWrites);
    }

    void aSplitHalvesTheLoadAndItsKeyHoldsStill() {
        Scene scene(8);
        // Ten rows at the top take as much as the ninety below them.
        scene.scanned(2, 360, [](int write) { return write % 2 == 0 ? 90 + (write / 2 % 10) : write / 2 * 37 % 90; });
        QCOMPARE(scene.under({{2, 300}}), hotWrites);
        QCOMPARE(scene.first().action, Action::Split);
        QCOMPARE(*scene.first().key, "000002-0090");
        QVERIFY(scene.says("50% to 50%"));
        scene.scanned(2, 300, [](int write) { return 42 + scattered(write); });
        scene.under({{2, 300}});
        QCOMPARE(*scene.first().key, "000002-0090");
        scene.scanned(2, 300, scattered);
        scene.under({{2, 300}});
        QCOMPARE(*scene.first().key, "000002-0050");
        QVERIFY(!scene.says("ago"));
        for (int round = 0; round < 3; ++round) scene.under({{2, 300}});
        QVERIFY(scene.says("That was 1 min ago."));
    }

    void afterASplitComesAMoveAndThenNothing() {
        Scene scene(200, 2);
        scene.under({{70, 1000}});
        scene.split(70, "000070-5");
        const Rates halves{{70, 520}, {71, 480}};
        QCOMPARE(scene.under(halves), "");
        QCOMPARE(scene.serverTitles(), "Server s0 is hot");
        QCOMPARE(scene.onServers[0].action, Action::Move);
        QCOMPARE(scene.onServers[0].server, "s1");
        QCOMPARE(scene.onServers[0].regions.size(), 1U);
        scene.regions[71].server = "s1";
        scene.regions[71].writeRequests = 0;
        scene.sample(halves);
        QCOMPARE(scene.titles() + scene.serverTitles(), "");
        QCOMPARE(scene.calm(), "No region needs splitting");
    }

    void halvesAreHotWhileServersStandIdle() {
        Scene scene(200, 8);
        QCOMPARE(scene.under({{70, 500}, {71, 500}}), hotWrites + "; " + hotWrites);
        Rates eighths;
        for (std::size_t at = 70; at < 78; ++at) eighths[at] = 125;
        QCOMPARE(scene.under(eighths) + scene.serverTitles(), "");
    }

    void theRowsTellTheCause() {
        Scene scene(8);
        scene.scanned(2, 300, [](int write) { return write % 3 == 0 ? write : 7; });
        QCOMPARE(scene.under({{2, 300}}), "One row takes most writes");
        QCOMPARE(*scene.first().key, "000002-0007");
        QVERIFY(scene.says("splitting will not help"));

        const auto rising = [](int write) { return write % 10 == 0 ? scattered(write) * 9 : write + (write % 7); };
        scene.scanned(2, 300, rising);
        QCOMPARE(scene.under({{2, 300}}), "Writes follow a rising key");
        QCOMPARE(scene.first().action, Action::Redesign);
        scene.scanned(7, 300, rising);
        QCOMPARE(scene.under({{7, 300}}), "Writes follow the end of the table");
        scene.fill(megabyte);
        scene.clues.recipe = KeyRecipe::parse("revtime(ts) + id");
        scene.scanned(0, 300, [](int write) { return 999 - write; });
        QCOMPARE(scene.under({{0, 300}}), "Writes follow the start of the table");
        QVERIFY(scene.says("Keys lead with revtime(ts)"));

        // Several series that each rise, as under host + time, are divided by a split.
        scene.scanned(2, 300, [](int write) { return (write % 6 * 1000) + write; });
        QCOMPARE(scene.under({{2, 300}}), hotWrites);
        QVERIFY(scene.first().key);
    }

    void aScanThatSawTooLittleSaysSo() {
        Scene scene(8);
        for (const int seen : {0, 50}) {
            scene.scanned(2, seen, [](int write) { return write; });
            QCOMPARE(scene.under({{2, 300}}), hotWrites);
            QVERIFY(scene.says("Too few were seen") && scene.says("their own timestamps") && !scene.first().key);
        }
        scene.scanned(2, 1, scattered);
        QCOMPARE(scene.under({{2, 300}}), "One row probably takes most writes");
        scene.scanned(2, 100, [](int) { return 1; }).isPartial = true;
        QCOMPARE(scene.under({{2, 300}}), hotWrites);
        QVERIFY(scene.says("reached its limit") && !scene.first().key);
    }

    void countersAloneShowALoadThatMovesOnAtSplits() {
        const ScratchFolder folder;
        const auto connection = openConnection(*Target::parse((folder / "store").string()), Access::ReadWrite);
        TestTable::create(*connection, "t", {{"f"}});
        for (const bool rises : {true, false}) {
            Scene scene(3);
            Investigator investigator(TableName::parse("t"));
            std::string titles;
            const auto watch = [&] {
                for (int sample = 0; sample < 3; ++sample) {
                    scene.sample({{rises ? scene.regions.size() - 1 : 0, 300}});
                    titles = Scene::titlesOf(investigator.update(*connection, scene.snapshot, {}));
                    QVERIFY(!titles.empty() || scene.regions.size() == 3); // it passes to the daughter at once
                }
            };
            watch();
            scene.split(rises ? 2 : 0, rises ? "1" : "000000-5");
            watch();
            QCOMPARE(titles, hotWrites);
            scene.split(rises ? 3 : 0, rises ? "2" : "000000-3");
            watch();
            QCOMPARE(titles, rises ? "Writes follow the end of the table" : "Writes follow the start of the table");
        }

        Scene scene(8);
        scene.clues.trail = {{"000001", "000002"}, {"000005", "000006"}, {"000007", ""}};
        QCOMPARE(scene.under({{7, 300}}), hotWrites); // it has jumped about
    }

    void aHotServerGivesUpEnoughRegions() {
        Scene scene(40);
        Rates onOne;
        for (std::size_t at = 1; at < 40; at += 4) onOne[at] = 50;
        scene.background = 1;
        scene.under(onOne);
        QCOMPARE(scene.serverTitles(), "Server s1 is hot");
        QCOMPARE(scene.onServers[0].regions.size(), 5U);
        scene.under({{1, 20}, {5, 20}});
        QCOMPARE(scene.serverTitles(), "");
    }

    void aMoveNeitherMovesTheHeatNorTakesCrumbs() {
        Scene scene(200, 2);
        scene.background = 1;
        scene.under({{0, 1200}, {2, 400}});
        for (const Finding& finding : scene.onServers) QVERIFY(finding.regions[0].id != "0");
        scene.under({{0, 400}, {2, 300}});
        QCOMPARE(scene.serverTitles(), "Server s0 is hot");
        QCOMPARE(scene.onServers[0].regions.size(), 1U);
    }

    void anOverloadedServer() {
        Scene scene(80);
        scene.report.cluster.countsWholeMegabytes = true;
        for (ServerReport& server : scene.report.servers) server.heapBytes = 50 * megabyte;
        for (RegionReport& region : scene.regions) region.memstoreBytes = megabyte; // which may be a few bytes
        scene.sample();
        QCOMPARE(scene.serverTitles(), "");
        scene.regions[2].memstoreBytes = scene.regions[6].memstoreBytes = 10 * megabyte;
        scene.sample();
        QCOMPARE(scene.serverTitles(), "Server s2 is short of memory");
        QCOMPARE(scene.onServers[0].regions.size(), 1U);

        Scene joined(80);
        joined.report.servers.push_back({"s9", 1});
        joined.sample();
        QCOMPARE(joined.onServers.at(0).action, Action::Balance);
        joined.report.cluster.isBalancerOn = false;
        joined.sample();
        QCOMPARE(joined.onServers.at(0).server, "s9");
        QCOMPARE(joined.onServers[0].regions.size(), 10U);
    }

    void unevenSizes() {
        Scene scene(8);
        scene.fill(megabyte);
        scene.regions[3].storeFileBytes = 20 * megabyte;
        QCOMPARE(scene.under(), "");
        scene.fill(300 * megabyte);
        scene.regions[3].storeFileBytes = 900 * megabyte;
        QCOMPARE(scene.under(), "");
        scene.regions[3].storeFileBytes = 2000 * megabyte;
        QCOMPARE(scene.under(), "One region is far larger than the rest");
        QCOMPARE(scene.first().regions.at(0).id, "3");
    }

    void emptyNeighbours() {
        Scene scene(12);
        scene.fill(500 * megabyte);
        scene.empty({1, 10, 11});
        QCOMPARE(scene.under(), "");
        scene.empty({4, 5});
        scene.regions[6].storeFileBytes = megabyte;
        QCOMPARE(scene.under(), "3 neighbours are nearly empty");
        QCOMPARE(scene.first().action, Action::Merge);
        QCOMPARE(scene.under({{5, 1}}), "");
        for (RegionReport& region : scene.regions) region.createdAt = scene.now - 600'000;
        QCOMPARE(scene.under(), "");
    }

    void manyStoreFiles() {
        Scene scene(4);
        scene.regions[1].storeFileCount = 11;
        scene.regions[1].figures.set(RegionFigure::Stores, 3);
        QCOMPARE(scene.under(), "");
        scene.regions[1].figures.set(RegionFigure::Stores, 1);
        QCOMPARE(scene.under(), "11 store files in one region");
        QVERIFY(scene.says("by default HBase blocks writes at 16"));
        scene.clues.schema = TableSchema{{}, {{"f"}}, {{"hbase.hstore.blockingStoreFiles", "100"}}};
        QCOMPARE(scene.under(), "");
        scene.clues.schema->families[0].attributes = {{"hbase.hstore.blockingStoreFiles", "12"}};
        scene.under();
        QVERIFY(scene.says("this table blocks writes at 12"));
    }

    void lowLocality() {
        Scene scene(4);
        scene.fill(500 * megabyte);
        QCOMPARE(scene.under(), "");
        for (RegionReport& region : scene.regions) region.figures.set(RegionFigure::Locality, 0);
        QCOMPARE(scene.under(), ""); // the file system knows none
        for (const int at : {1, 2, 3}) scene.regions[at].figures.set(RegionFigure::Locality, 0.9);
        QCOMPARE(scene.under(), "Low locality in 1 region");
        QCOMPARE(scene.first().action, Action::MajorCompact);
    }

    void mismatchedSplits() {
        Scene scene(8);
        scene.clues.recipe = KeyRecipe::parse("md5(id)");
        QCOMPARE(scene.under(), "");
        scene.clues.recipe = KeyRecipe::parse("bucket(8, id) + id");
        QCOMPARE(scene.under(), "The splits do not match the keys");
        QVERIFY(scene.says("No key can reach 7 of the 8 regions."));
        QCOMPARE(scene.first().regions.size(), 7U);

        scene.clues.recipe.reset();
        scene.fill(20 * megabyte);
        scene.empty({2, 3, 4, 5, 6, 7});
        QCOMPARE(scene.under(), ""); // they may be waiting for later keys
        scene.empty({0});
        QCOMPARE(scene.under(), "The splits do not match the keys");
    }

    void aHugeTableHasFewFindings() {
        Scene scene(maxRegionsPerTable, 100);
        std::ranges::sort(scene.report.servers, {}, &ServerReport::name);
        scene.fill(100 * megabyte);
        for (RegionReport& region : scene.regions) region.storeFileCount = 15;
        Rates hot;
        for (std::size_t at = 0; at < 20; ++at) hot[at * 1001] = 1000;
        for (int sample = 0; sample < 2; ++sample) scene.sample(hot);
        QCOMPARE(scene.clues.standing.size(), 4U);
        QCOMPARE(scene.clues.standing[3].regions.size(), 50U);
    }

    void aScanOverItsBudgetLooksLessFarBack() {
        const ScratchFolder folder;
        ManualClock clock;
        const auto connection = openConnection(*Target::parse((folder / "store").string()), Access::ReadWrite, clock);
        const TestTable table = TestTable::create(*connection, "t", {{"f"}});
        // Long keys, so that they fill several pages. The rows take their turns, 50 ms apart.
        std::vector<RowMutation> rows;
        rows.reserve(500);
        for (int write = 0; write < 500; ++write) {
            rows.push_back({fmt::format("{:03}", write * 37 % 500) + Bytes(8000, 'k'),
                            {Change::put(column("f:q"), "v", clock.now() - (Timestamp{50} * write))}});
        }
        connection->mutateAll(table.name(), rows, {});
        const WatchedRegion region{connection->loadReport({}).tables.at(0).regions.at(0)};
        const auto scan = [&](const WriteScanBudget& budget) {
            return scanRecentWrites(*connection, table.name(), region, budget, {}, {});
        };

        QCOMPARE(scan({}).requests.size(), 500U);
        for (const RowEvidence& evidence : {scan({.cells = 200}), scan({.bytes = 2 * mebibyte})}) {
            QVERIFY(!evidence.isPartial && evidence.requests.size() < 200);
            const double firstHalf = RowSpread::of(evidence, LoadMetric::Writes).shareBefore("250");
            QVERIFY(firstHalf > 0.4 && firstHalf < 0.6);
        }
        QVERIFY(scan({.time = {}}).isPartial);
    }
};

QTEST_GUILESS_MAIN(FindingsTest)
#include "findings_test.moc"
