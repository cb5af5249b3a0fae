#include "app/monitor/workload.h"
#include "app/monitor/workload_keys.h"
#include "connectors/open/open_connection.h"
#include "engine/design/sample_keys.h"
#include "tests/connectors/support/test_table.h"
#include "tests/support/checks.h"

#include <QTemporaryDir>
#include <QTest>

using namespace rowscope;
using namespace std::chrono_literals;
using namespace std::string_literals;
using Pattern = Workload::Pattern;

namespace {

const std::vector<std::vector<Bytes>> kindsOfSplits{
    {},
    {"40000000", "80000000", "c0000000"},
    {"025", "050", "075"},
    {"\x01", "\x02", "\xFF\xFF"},
    {"Berlin", "Berlin-Mitte", "Zürich"},
    {"1", "100", "19999999999999999999999999", "2"},
};

std::vector<RegionInfo> regionsAt(const std::vector<Bytes>& splits) {
    std::vector<RegionInfo> regions(splits.size() + 1);
    for (std::size_t i = 0; i < splits.size(); ++i) regions[i].endKey = regions[i + 1].startKey = splits[i];
    return regions;
}

std::vector<Bytes> writtenRows(const Workload& workload, const std::vector<Bytes>& splits, std::size_t count) {
    const NextRow next = rowsOfWorkload(workload, regionsAt(splits), {});
    std::vector<Bytes> rows(count);
    std::ranges::generate(rows, [&next] { return next(true); });
    return rows;
}

std::size_t regionOf(const Bytes& row, const std::vector<Bytes>& splits) {
    return std::ranges::upper_bound(splits, row) - splits.begin();
}

struct LocalTable {
    QTemporaryDir folder;
    std::unique_ptr<Connection> connection =
        openConnection({folder.path().toStdString()}, Access::ReadWrite, systemClock());
    TestTable table = TestTable::create(*connection, "t", {{"f"}, {"g"}}, {"4", "8", "c"});

    WorkloadTotals run(const Workload& workload, const Progress& progress = {}, const StopToken& stop = {}) const {
        return runWorkload(*connection, table.name(), workload, progress, stop);
    }
};

} // namespace

class WorkloadTest : public QObject {
    Q_OBJECT
private slots:
    void uniformGivesEachRegionTheSame() {
        for (const std::vector<Bytes>& splits : kindsOfSplits) {
            std::vector<int> counts(splits.size() + 1);
            for (const Bytes& row : writtenRows({}, splits, counts.size() * 200)) ++counts[regionOf(row, splits)];
            QCOMPARE(counts, std::vector<int>(counts.size(), 200));
        }
    }

    void regionsWithoutRoomGetWhatFits() {
        const std::vector<Bytes> rows = writtenRows({}, {"\0"s, "a", "a\0"s}, 30);
        QCOMPARE(std::ranges::count(rows, "a"), 10);
        QCOMPARE(std::ranges::count(rows, ""), 0);
    }

    void zipfIsOneRegionsLoadThatASplitHalves() {
        for (const std::vector<Bytes>& splits : kindsOfSplits) {
            std::vector<Bytes> rows = writtenRows({.pattern = Pattern::Zipf}, splits, 4000);
            std::ranges::sort(rows);
            QCOMPARE(regionOf(rows.front(), splits), regionOf(rows.back(), splits));
            const auto before = std::ranges::lower_bound(rows, rows[2000]) - rows.begin();
            QVERIFY(before > 1400);
            QVERIFY(std::ranges::count(rows, rows[2000]) < 800);
            const std::set distinct(rows.begin(), rows.end());
            const Bytes& nearMiddle = *std::next(distinct.begin(), std::ssize(distinct) * 45 / 100);
            QVERIFY(std::ranges::lower_bound(rows, nearMiddle) - rows.begin() > 1300);
        }
    }

    void replayKeepsTheOrderOfArrival() {
        SampleBuilder builder({"n"}, {});
        for (const Bytes value : {"7", "no number", "3", "5"}) builder.add({&value, 1}, "file", 1);
        const Sample sample = builder.finish({}, {});
        const auto keys =
            std::make_shared<SampleKeys>(SampleKeys::of(sample, KeyRecipe::parse("zeropad(n, 2)"), {}, {}));
        const std::vector<Bytes> expected{"07", "03", "05", "07"};
        QCOMPARE(writtenRows({.pattern = Pattern::Replay, .replayed = keys}, {}, 4), expected);
    }

    void totalsAreWhatTheRegionsCount() {
        for (const Pattern pattern : {Pattern::Sequential, Pattern::Uniform, Pattern::Zipf, Pattern::HotRow}) {
            const LocalTable local;
            const WorkloadTotals totals = local.run({pattern, 0.25, 2000, 100ms});
            QCOMPARE(totals.reads, 50U);
            QCOMPARE(totals.writes, 150U);
            QCOMPARE(totalOf(local.table.regions()).readRequests, 50U);
            QCOMPARE(totalOf(local.table.regions()).writeRequests, 150U);
        }
    }

    void sequentialGoesOnAfterTheLastRow() {
        const LocalTable local;
        local.table.put("zoo", "g:a", "mine");
        const std::uint64_t reads =
            local.run({Pattern::Sequential, 0, 100, 20ms}).reads + local.run({Pattern::Sequential, 0, 100, 10ms}).reads;
        QCOMPARE(totalOf(local.table.regions()).readRequests, reads);
        QCOMPARE(local.table.rows(), "zoo zoo-seq000000000001 zoo-seq000000000002 zoo-seq000000000003");
    }

    void aStopGivesTheTotalsSoFar() {
        const LocalTable local;
        std::stop_source source;
        const WorkloadTotals totals = local.run(
            {Pattern::HotRow, 0, 1000, 1h}, [&source](auto done, auto) { done == 30 && source.request_stop(); },
            source.get_token());
        QCOMPARE(totals.writes, 30U);
        QCOMPARE(totalOf(local.table.regions()).writeRequests, 30U);
    }

    void aRunThatEndsOnTimeSendsWhatItCan() {
        const LocalTable local;
        const WorkloadTotals totals =
            local.run({.pattern = Pattern::HotRow, .rate = 1'000'000, .duration = 100ms, .endsOnTime = true});
        QVERIFY(totals.writes < 1000);
        QCOMPARE(totalOf(local.table.regions()).writeRequests, totals.writes);
    }

    void removingItsCellsLeavesTheUsers() {
        const LocalTable local;
        const Workload hot{Pattern::HotRow, 0, 100, 50ms};
        local.table.put(writtenRows(hot, {"4", "8", "c"}, 1).front(), "f:a", "mine");
        const std::string before = local.table.scan();
        local.run(hot);
        QCOMPARE(local.table.cells().size(), 2U);
        local.run({Pattern::Uniform, 0, 30'000, 100ms});
        QCOMPARE(removeWorkloadCells(*local.connection, local.table.name(), {}, {}), 3001U);
        QCOMPARE(local.table.scan(), before);
    }

    void refusesWhatMakesNoSense() {
        const LocalTable local;
        QVERIFY_THROWS_EXCEPTION(Error, local.run({.rate = 0}));
        QVERIFY_THROWS_EXCEPTION(Error, local.run({.readShare = 1.5}));
        QVERIFY_THROWS_EXCEPTION(Error, local.run({.duration = -1s}));
        QVERIFY_THROWS_EXCEPTION(Error, local.run({.pattern = Pattern::Replay}));
    }
};

QTEST_GUILESS_MAIN(WorkloadTest)
#include "workload_test.moc"
