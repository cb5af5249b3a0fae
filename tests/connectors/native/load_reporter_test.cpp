#include "connectors/native/load_reporter.h"
#include "engine/model/load_report.h"
#include "tests/support/checks.h"

#include <QTest>

#include <master.pb.h>

#include <random>

using namespace rowscope;
using namespace rowscope::native;

namespace {

Bytes numbered(std::size_t number) {
    return fmt::format("{:06}", number);
}

// Table t in hbase:meta, and servers whose word about it can be any number of changes behind.
class PretendMeta {
public:
    explicit PretendMeta(const std::vector<Bytes>& splitKeys) {
        for (std::size_t i = 0; i <= splitKeys.size(); ++i)
            add({i == 0 ? "" : splitKeys[i - 1], i == splitKeys.size() ? "" : splitKeys[i]},
                i % 2 == 0 ? "a:1" : "b:1");
        for (const char* host : {"a", "b"}) {
            wire::ServerName& name = *status.add_live_servers()->mutable_name();
            name.set_host(host);
            name.set_port(1);
        }
        hearFromAll();
    }

    void add(const KeyRange& rows, const std::string& server) {
        const auto place =
            std::ranges::upper_bound(regions, rows.start, {}, [](const auto& each) { return each.rows.start; });
        ++m_lastId;
        regions.insert(place, {rows, m_lastId, fmt::format("{:032}", m_lastId), {{server, "OPEN"}}});
    }
    void split(std::size_t index, const Bytes& key) {
        const KeyRange rows = take(index);
        add({rows.start, key}, "a:1");
        add({key, rows.end}, "b:1");
    }
    void mergeWithNext(std::size_t index) { add({take(index).start, take(index).end}, "a:1"); }
    KeyRange take(std::size_t index) {
        KeyRange rows = regions.at(index).rows;
        regions.erase(regions.begin() + static_cast<std::ptrdiff_t>(index));
        return rows;
    }

    static Bytes nameOf(const ListedRegion& region) {
        return fmt::format("t,{},{}.{}.", region.rows.start, region.createdAt, region.id);
    }
    void hearFrom(int server) {
        wire::LiveServer::Load& load = *status.mutable_live_servers(server)->mutable_load();
        load.set_reported_at(m_now += 1500);
        load.clear_regions();
        for (const ListedRegion& region : regions) {
            if (isEnabled && region.replicas[0].server == (server == 0 ? "a:1" : "b:1") &&
                region.replicas[0].state == "OPEN")
                load.add_regions()->mutable_region()->set_value(nameOf(region));
        }
    }
    void hearFromAll() {
        hearFrom(0);
        hearFrom(1);
    }

    std::vector<RegionReport> report() {
        reads = rowsRead = 0;
        LoadReport all = m_reporter.report(status, {});
        return all.tables.front().name.name == "t" ? std::move(all.tables.front().regions)
                                                   : std::vector<RegionReport>();
    }
    // "?" marks a region that no server has reported.
    std::string picture() {
        std::string text;
        for (const RegionReport& each : report())
            text += fmt::format("[{},{}){}{}{} ", each.startKey, each.endKey, each.server.substr(0, 1),
                                each.reportedAt == 0 ? "?" : "", each.transition);
        return std::string(trimmed(text));
    }

    std::vector<ListedRegion> regions;
    bool isEnabled = true;
    wire::ClusterStatus status;
    int reads = 0; // for the last report
    std::size_t rowsRead = 0;

private:
    MetaListing read(const KeyRange& starts) {
        ++reads;
        if (!isEnabled) return {};
        MetaListing listing;
        std::ranges::copy_if(regions, std::back_inserter(listing["t"]),
                             [&](const ListedRegion& each) { return starts.contains(each.rows.start); });
        rowsRead += listing["t"].size();
        return listing;
    }

    Timestamp m_lastId = 0;
    Timestamp m_now = 0;
    LoadReporter m_reporter{
        [this](const std::string&, const KeyRange& starts, const StopToken&) { return read(starts); }};
};

std::vector<Bytes> numberedKeys(std::size_t regions) {
    std::vector<Bytes> keys(regions - 1);
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = numbered(i + 1);
    return keys;
}

} // namespace

class LoadReporterTest : public QObject {
    Q_OBJECT

private slots:
    void aMoveIsListedOnceWhicheverServerSpeaksFirst() {
        PretendMeta t({"m"});
        QCOMPARE(t.picture(), "[,m)a [m,)b");
        t.regions[0].replicas[0].server = "b:1";
        t.hearFrom(0);
        QCOMPARE(t.picture(), "[,m)b? [m,)b");
        t.hearFrom(1);
        QCOMPARE(t.picture(), "[,m)b [m,)b");
        QCOMPARE(t.reads, 0);

        t.regions[0].replicas[0].server = "a:1";
        t.hearFrom(0);
        t.status.mutable_live_servers(1)->mutable_load()->set_reported_at(999'999); // a clock that is ahead
        QCOMPARE(t.picture(), "[,m)a [m,)b");
    }

    void aSplitParentInAStaleReportIsNoOverlap() {
        PretendMeta t({"m"});
        t.report();
        t.split(0, "c");
        QCOMPARE(t.picture(), "[,m)a [m,)b");
        t.hearFrom(1);
        QCOMPARE(t.picture(), "[,c)a? [c,m)b [m,)b");
    }

    void damageShowsAsItIsAndIsNotReadAgainAndAgain() {
        PretendMeta t({"c", "g", "p"});
        t.take(1); // which its server still holds
        t.add({"h", "k"}, "dead:1");
        t.regions.back().replicas[0].state = "CLOSED";
        t.hearFrom(0);
        t.status.mutable_live_servers(1)->mutable_load()->mutable_regions()->RemoveLast();
        QCOMPARE(t.picture(), "[,c)a [g,p)a [h,k)?OFFLINE [p,)?CLOSED");
        int reads = 0;
        for (int sample = 0; sample < 1000; ++sample) {
            t.hearFrom(0);
            t.report();
            reads += t.reads;
        }
        QVERIFY2(reads > 0 && reads < 10, std::to_string(reads).c_str());
    }

    void aRegionInTransitionCostsNoRead() {
        PretendMeta t({"m"});
        t.report();
        t.regions[1].replicas[0].state = "OPENING";
        t.hearFromAll();
        wire::RegionInTransition& stuck = *t.status.add_regions_in_transition();
        stuck.mutable_region()->set_value(PretendMeta::nameOf(t.regions[1]));
        stuck.mutable_state()->set_state(9);
        QCOMPARE(t.picture(), "[,m)a [m,)?FAILED_OPEN");
        QCOMPARE(t.reads, 0);
    }

    void aTableComesBackThoughItsServersNeverSaidThatItWent() {
        PretendMeta t({"m"});
        t.isEnabled = false;
        QCOMPARE(t.picture(), "");
        t.isEnabled = true;
        t.hearFromAll();
        t.hearFromAll();
        QCOMPARE(t.picture(), "[,m)a [m,)b");
        t.isEnabled = false;
        t.hearFrom(0);
        QCOMPARE(t.picture(), "");
    }

    void onlyWhatDiffersIsReadOfALargeTable() {
        PretendMeta t(numberedKeys(100'000));
        QCOMPARE(t.report().size(), 100'000U);
        t.split(90'000, numbered(90'000) + 'x');
        t.mergeWithNext(500);
        t.hearFromAll();
        QVERIFY(std::ranges::equal(t.report(), t.regions, {}, &RegionReport::id, &ListedRegion::id));
        QCOMPARE(t.reads, 2);
        QVERIFY(t.rowsRead < 20);
        t.report();
        QCOMPARE(t.reads, 0);
    }

    void noOrderOfChangesAndReportsMakesAHoleOrAnOverlap() {
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a failure must repeat
        PretendMeta t(numberedKeys(600));
        for (int round = 0; round < 500; ++round) {
            const std::size_t index = 1 + random() % (t.regions.size() - 20);
            const Bytes inside = t.regions[index].rows.start + '!';
            if (random() % 8 == 0) {
                for (auto count = 1 + random() % 8; count > 0; --count) t.mergeWithNext(index);
            } else if (inside < t.regions[index].rows.end) {
                t.split(index, inside);
            }
            if (random() % 2 == 0) t.hearFrom(static_cast<int>(random() % 2));
            Bytes reach;
            for (const RegionReport& region : t.report())
                QCOMPARE(region.startKey, std::exchange(reach, region.endKey));
            QCOMPARE(reach, "");
        }
        t.hearFromAll();
        QVERIFY(std::ranges::equal(t.report(), t.regions, {}, &RegionReport::id, &ListedRegion::id));
    }
};

QTEST_GUILESS_MAIN(LoadReporterTest)
#include "load_reporter_test.moc"
