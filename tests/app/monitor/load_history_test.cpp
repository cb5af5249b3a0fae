#include "app/monitor/load_history.h"
#include "app/monitor/load_slice.h"

#include <QTemporaryDir>
#include <QTest>

#include <SQLiteCpp/SQLiteCpp.h>

#include <fstream>
#include <random>
#include <ranges>
#include <thread>

using namespace rowscope;
namespace fs = std::filesystem;

namespace {

constexpr Timestamp minute = 60'000;
constexpr Timestamp hour = 60 * minute;
constexpr Timestamp day = 24 * hour;
constexpr Timestamp epoch = 20'000 * day;
const TableName table = TableName::parse("t");

Bytes keyOf(std::size_t number) {
    return number == 0 ? "" : fmt::format("{:07}", number);
}

// Each region takes five writes, at one a second.
TableLoad tableOf(std::size_t regions, const TableName& name = table) {
    TableLoad load{name, std::vector<WatchedRegion>(regions)};
    for (std::size_t at = 0; at < regions; ++at) {
        WatchedRegion& region = load.regions[at];
        region.startKey = keyOf(at);
        region.endKey = keyOf((at + 1) % regions);
        region.server = "s" + std::to_string(at % 7);
        region.latest = {0, 5, 0, 1};
        region.storeFileBytes = 1000;
        region.storeFileCount = 1;
    }
    return load;
}

LoadSnapshot snapshotOf(TableLoad load) {
    LoadSnapshot snapshot;
    snapshot.tables.push_back(std::move(load));
    return snapshot;
}

void record(LoadHistory& history, LoadSnapshot& snapshot, Timestamp from, Timestamp length = 5000) {
    snapshot.from = from;
    snapshot.to = from + length;
    history.record(snapshot);
}

QString failureOf(LoadHistory& history) {
    try {
        history.totals(table, {});
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace

class LoadHistoryTest : public QObject {
    Q_OBJECT

    fs::path folder() const { return m_folder->path().toStdString(); }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init() { m_folder.emplace(); }

    void agreesWithAPlainListOfSamples_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 3; ++seed) QTest::addRow("seed %d", seed) << seed;
    }

    void agreesWithAPlainListOfSamples() {
        QFETCH(int, seed);
        std::mt19937 random(seed);
        LoadHistory history(folder(), "a");
        std::vector<std::pair<TimeRange, Traffic>> model;
        Timestamp now = epoch;
        for (int sample = 0; sample < 300; ++sample) {
            LoadSnapshot snapshot = snapshotOf(tableOf(600));
            // Other bounds every time, as after many splits and merges.
            const auto dropped = random() % 10;
            std::erase_if(snapshot.tables[0].regions, [&](const auto&) { return random() % 10 < dropped; });
            Traffic sum;
            for (WatchedRegion& region : snapshot.tables[0].regions) {
                region.latest = {random() % 3, random() % 50 == 0 ? random() : 0};
                region.latest.writeRate = static_cast<double>(region.latest.writes) / 5;
                sum += region.latest;
            }
            if (random() % 10 == 0) now += random() % (random() % 2 == 0 ? day : minute);
            record(history, snapshot, now);
            model.push_back({{now, now + 5000}, sum});
            now += 5000;
        }
        const HeatPicture picture = history.picture(table, {}, LoadMetric::Writes);
        QVERIFY(picture.moments.size() < model.size() / 2);
        auto next = model.begin();
        for (const HeatPicture::Moment& moment : picture.moments) {
            QCOMPARE(moment.times.from, next->first.from);
            Traffic sum;
            Timestamp sampled = 0;
            for (; next != model.end() && next->first.to <= moment.times.to; ++next, sampled += 5000)
                sum += next->second;
            QCOMPARE(moment.times.to, std::prev(next)->first.to);
            QVERIFY(moment.times.to - moment.times.from <= (6 * hour) + 5000);
            QCOMPARE(moment.sampled, sampled);
            QVERIFY(moment.patches.size() <= mostCellsOfATable);
            const Traffic totals = history.totals(table, moment.times);
            QCOMPARE(totals.writes, sum.writes);
            QCOMPARE(totals.reads, sum.reads);
            const double rate = static_cast<double>(sum.writes) * 1000 / static_cast<double>(sampled);
            QVERIFY(std::abs(moment.total - rate) <= rate * 1e-5);
        }
        QVERIFY(next == model.end());
    }

    void aHotRegionAmongManyKeepsItsCell() {
        LoadHistory history(folder(), "a");
        LoadSnapshot snapshot = snapshotOf(tableOf(100'000));
        std::vector<WatchedRegion>& regions = snapshot.tables[0].regions;
        const std::array<std::size_t, 5> hot{31'337, 99'999, 0, 50'001, 50'002};
        std::mt19937 random(1);
        for (int sample = 0; sample < 8; ++sample) {
            for (WatchedRegion& region : regions) region.latest.writeRate = random() % 100 == 0 ? 20 : 1;
            regions[hot[0]].latest.writeRate = 500;
            regions[hot[1]].latest.readRate = 500;
            regions[hot[2]].storeFileBytes = 500'000;
            regions[hot[3]].memstoreBytes = 500;
            regions[hot[4]].storeFileCount = 500;
            record(history, snapshot, epoch + (sample < 6 ? sample * minute : sample * day));
        }
        for (std::size_t metric = 0; metric < hot.size(); ++metric) {
            const HeatPicture picture = history.picture(table, {}, loadMetrics[metric]);
            QCOMPARE(picture.moments.size(), 3U);
            QCOMPARE(picture.edges.back(), 100'000);
            for (const HeatPicture::Moment& moment : picture.moments) {
                const auto patch = std::ranges::max(moment.patches, {}, &HeatPicture::Patch::amount);
                QCOMPARE(picture.keys[patch.band], keyOf(hot[metric]));
                QCOMPARE(patch.regions, 1U);
                QCOMPARE(patch.amount, static_cast<float>(amountOf(regions[hot[metric]], loadMetrics[metric])));
                QCOMPARE(picture.servers[patch.server], regions[hot[metric]].server);
            }
        }
    }

    void replicasAddTheirReadsAndHolesAreEmpty() {
        TableLoad load = tableOf(3);
        load.holes = {{keyOf(1), keyOf(2)}};
        load.regions[1] = load.regions[0];
        load.regions[1].replica = 1;
        load.regions[1].latest = {10, 0, 2, 0};
        const std::vector<LoadCell> cells = loadColumnOf(load, {0, 5000}).cells;
        QCOMPARE(cells.size(), 3U);
        QCOMPARE(cells[0].reads, 10U);
        QCOMPARE(cells[0].amounts, (std::array<double, 5>{1, 2, 1000, 0, 1}));
        QCOMPARE(cells[0].regions, 1U);
        QCOMPARE(cells[1].regions, 0U);
    }

    void twoRecordersCountNothingTwice() {
        const auto watch = [this](Timestamp phase) {
            LoadHistory history(folder(), "a");
            LoadSnapshot snapshot = snapshotOf(tableOf(1));
            for (int sample = 0; sample < 100; ++sample) record(history, snapshot, epoch + phase + (sample * 5000));
        };
        std::thread other(watch, 2000);
        watch(0);
        other.join();
        LoadHistory history(folder(), "a");
        const std::uint64_t writes = history.totals(table, {}).writes;
        QVERIFY(writes <= 500 && writes >= 250);
        QCOMPARE(LoadHistory(folder(), "b").totals(table, {}).writes, 0U);
    }

    void aWrongClockDestroysNothing() {
        LoadHistory history(folder(), "a");
        LoadSnapshot snapshot = snapshotOf(tableOf(1));
        for (const Timestamp time : {epoch, epoch + (900 * day), epoch + minute, day, epoch + hour})
            record(history, snapshot, time);
        QCOMPARE(history.totals(table, {epoch, epoch + day}).writes, 15U);
        QCOMPARE(history.lastSampleBefore(epoch + day), epoch + hour + 5000);
    }

    void keepsFiveWeeksAndStopsGrowing() {
        std::vector<std::uintmax_t> sizes;
        for (int round = 0; round < 3; ++round) {
            std::optional<LoadHistory> history(std::in_place, folder(), "a");
            for (int step = round * 300; step < (round + 1) * 300; ++step) {
                LoadSnapshot snapshot = snapshotOf(tableOf(50));
                snapshot.tables.push_back(tableOf(5, TableName::parse(fmt::format("dropped{}", step))));
                record(*history, snapshot, epoch + (step * 3 * hour));
            }
            const auto moments = history->picture(table, {}, LoadMetric::Size).moments;
            QVERIFY(std::abs(moments.back().times.to - moments[0].times.from - LoadHistory::keptTime) <= 6 * hour);
            const fs::path file = history->path();
            history.reset();
            sizes.push_back(fs::file_size(file));
        }
        QVERIFY(sizes[2] <= sizes[1] * 21 / 20);
    }

    void staysInItsBytesWithManyTablesAndLongKeys() {
        std::mt19937 random(1);
        LoadSnapshot snapshot = snapshotOf(tableOf(1000));
        for (WatchedRegion& region : snapshot.tables[0].regions | std::views::drop(1))
            std::generate_n(std::back_inserter(region.startKey), 5000, [&] { return static_cast<char>(random()); });
        for (int idle = 0; idle < 3000; ++idle) {
            snapshot.tables.push_back(tableOf(10, TableName::parse(fmt::format("idle{}", idle))));
            for (WatchedRegion& region : snapshot.tables.back().regions) region.latest = {};
        }
        std::optional<LoadHistory> history(std::in_place, folder(), "a", 1 << 20);
        for (int sample = 0; sample < 30; ++sample) record(*history, snapshot, epoch + (sample * 5000));
        QCOMPARE(history->totals(table, TimeRange::at(snapshot.from)).writes, 5000U);
        QVERIFY(history->picture(table, {}, LoadMetric::Writes).moments.size() > 10);
        const fs::path file = history->path();
        history.reset();
        QVERIFY(fs::file_size(file) < 1'200'000);
    }

    void isPrivateAndNamesWhatIsWrongWithIt() {
        LoadSnapshot snapshot = snapshotOf(tableOf(3));
        std::optional<LoadHistory> history(std::in_place, folder(), "a");
        const std::string file = history->path().string();
        QVERIFY(failureOf(*history).isEmpty() && !fs::exists(file));
        record(*history, snapshot, epoch);
        for (const auto& entry : fs::directory_iterator(folder() / "history"))
            QCOMPARE(entry.status().permissions(), fs::perms::owner_read | fs::perms::owner_write);

        SQLite::Database(file, SQLite::OPEN_READWRITE).exec("UPDATE slices SET tables = substr(tables, 1, 30)");
        QVERIFY(failureOf(*history).contains(QString::fromStdString(file) + " is damaged"));
        SQLite::Database(file, SQLite::OPEN_READWRITE).exec("PRAGMA user_version = 2");
        QVERIFY(failureOf(*history).contains(QString::fromStdString(file) + " has format 2"));
        std::ofstream(file) << std::string(5000, 'x');
        QVERIFY(failureOf(*history).contains(QString::fromStdString(file) + " is damaged"));

        for (const int sample : {0, 1}) {
            fs::remove(file);
            record(*history, snapshot, epoch + (sample * minute));
            QCOMPARE(history->totals(table, {}).writes, 15U);
        }
    }
};

QTEST_GUILESS_MAIN(LoadHistoryTest)
#include "load_history_test.moc"
