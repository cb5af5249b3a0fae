#include "engine/model/load_report.h"
#include "tests/connectors/contract/contract.h"

#include <QTest>

#include <fmt/format.h>

#include <future>

namespace rowscope {
namespace {

constexpr int someReports = 20'000; // milliseconds

std::string boundsOf(const std::vector<RegionReport>& regions) {
    std::string text;
    for (const RegionReport& region : regions) text += fmt::format("[{},{})", region.startKey, region.endKey);
    return text;
}

// "reads/writes" of each region, and "?" for one that no server has reported.
std::string countsOf(const std::vector<RegionReport>& regions) {
    std::vector<std::string> counts;
    counts.reserve(regions.size());
    for (const RegionReport& region : regions)
        counts.push_back(region.reportedAt == 0 ? "?"
                                                : fmt::format("{}/{}", region.readRequests, region.writeRequests));
    return fmt::format("{}", fmt::join(counts, " "));
}

bool coversEveryKeyOnce(const std::vector<RegionReport>& regions) {
    const auto isBreak = [](const RegionReport& a, const RegionReport& b) { return a.endKey != b.startKey; };
    return !regions.empty() && regions.front().startKey.empty() && regions.back().endKey.empty() &&
           std::ranges::adjacent_find(regions, isBreak) == regions.end();
}

class LoadContract : public Contract {
    Q_OBJECT

public:
    using Contract::Contract;

private:
    std::vector<RegionReport> reported(const TestTable& table) {
        const LoadReport report = connection().loadReport({});
        const auto found = std::ranges::find(report.tables, table.name(), &TableReport::name);
        return found == report.tables.end() ? std::vector<RegionReport>() : found->regions;
    }

    static std::string fileCounts(const TestTable& table) {
        std::string text;
        for (const RegionInfo& region : table.regions()) text += std::to_string(region.storeFileCount);
        return text;
    }

private slots:
    void theReportHasEveryServerAndRegion() {
        const TestTable table = create({{"f"}, {"g"}}, {"a,b", "p"});
        QCOMPARE(boundsOf(reported(table)), "[,a,b)[a,b,p)[p,)"); // before any server has told of them
        for (const char* row : {"a", "h", "i"}) table.put(row, "f:q", "v");
        table.get("x");
        table.flush();
        table.majorCompact();
        QTRY_VERIFY_WITH_TIMEOUT(reported(table).at(1).figures[RegionFigure::LastMajorCompaction], someReports);
        QTRY_COMPARE_WITH_TIMEOUT(countsOf(reported(table)), "0/1 0/2 1/0", someReports);

        const RegionReport region = reported(table).at(1);
        QCOMPARE(region.id, table.regionOf("h").id);
        QCOMPARE(region.server, table.regionOf("h").server);
        QCOMPARE(region.transition, "");
        QCOMPARE(region.storeFileCount, 1U);
        QVERIFY(region.storeFileBytes > 0);
        QVERIFY(region.figures[RegionFigure::Stores] == 2);
        QVERIFY(region.figures[RegionFigure::FlushedSequence] > 0);
        QVERIFY(std::abs(region.reportedAt - systemClock().now()) < hour);

        const LoadReport report = connection().loadReport({});
        QVERIFY(
            std::ranges::equal(report.servers, connection().servers({}), {}, &ServerReport::name, &ServerInfo::name));
        QVERIFY(std::ranges::is_sorted(report.tables, {}, &TableReport::name));
        for (const ServerReport& server : report.servers) QVERIFY(server.reportedAt >= server.startedAt);

        connection().setEnabled(table.name(), false, {});
        QCOMPARE(boundsOf(reported(table)), "");
        connection().setEnabled(table.name(), true, {});
        QTRY_COMPARE_WITH_TIMEOUT(countsOf(reported(table)), "0/0 0/0 0/0", someReports);
        drop(table.name());
        QCOMPARE(boundsOf(reported(table)), "");
    }

    void reshapingShowsAsNoHoleAndNoOverlap() {
        const TestTable table = create({{"f"}}, {"g", "p"});
        QTRY_COMPARE_WITH_TIMEOUT(countsOf(reported(table)), "0/0 0/0 0/0", someReports);
        const std::vector<ServerInfo> servers = connection().servers({});
        const std::string target = servers.at(servers.at(0).name == table.regionOf("a").server ? 1 : 0).name;
        auto work = std::async(std::launch::async, [&] {
            table.move("a", target);
            table.mergeAt("p");
            table.split("c");
        });
        const auto isOver = [&](const std::vector<RegionReport>& regions) {
            return boundsOf(regions) == "[,c)[c,g)[g,)" && countsOf(regions) == "0/0 0/0 0/0";
        };
        for (const QDeadlineTimer deadline(3 * someReports); !deadline.hasExpired(); QTest::qSleep(20)) {
            const std::vector<RegionReport> regions = reported(table);
            QVERIFY2(coversEveryKeyOnce(regions), boundsOf(regions).c_str());
            if (isOver(regions)) break;
        }
        work.get();
        QVERIFY(isOver(reported(table)));
    }

    void recentRequestsAreAllOrNone() {
        const TestTable table = create({{"f"}}, {"m"});
        table.put("a", "f:q", "v");
        table.put("x", "f:q", "v");
        table.get("b");
        table.change("c", {Change::increment(column("f:n"), 1)});
        table.rows();
        const auto requests = connection().recentRequests(table.name(), {"", "m"}, {});
        QCOMPARE(requests.has_value(), connection().loadReport({}).cluster.hasVirtualServers);
        if (!requests) return;
        std::string text;
        for (const RowRequest& request : *requests) text += (request.isWrite ? " put " : " get ") + request.row;
        QCOMPARE(text, " put a get b get c put c get a get c");
        QVERIFY(std::ranges::is_sorted(*requests, {}, &RowRequest::time));
        connection().truncateTable(table.name(), Splits::Keep, {});
        QVERIFY(connection().recentRequests(table.name(), {}, {}).value().empty());
    }

    void onlyTheNamedRegionsAreFlushedAndCompacted() {
        const TestTable table = create({{"f"}}, {"g", "p"});
        const std::vector<RegionInfo> all = table.regions();
        const auto putInEach = [&] {
            for (const char* row : {"a", "h", "x"}) table.put(row, "f:q", "v");
        };
        putInEach();
        connection().flushRegions(table.name(), {all[2].id, all[0].id, all[2].id}, {}, {});
        QCOMPARE(fileCounts(table), "101");
        putInEach();
        table.flush();
        QCOMPARE(fileCounts(table), "212");
        reported(table);
        connection().compactRegions(table.name(), {all[2].id}, CompactionKind::Major, {}, {});
        connection().compactRegions(table.name(), {}, CompactionKind::Major, {}, {});
        QCOMPARE(fileCounts(table), "211");

        const EncodedName unknown(32, 'a');
        putInEach();
        VERIFY_REFUSED(connection().flushRegions(table.name(), {all[0].id, unknown}, {}, {}), NotFound, unknown);
        VERIFY_REFUSED(connection().compactRegions(table.name(), {all[0].id, unknown}, CompactionKind::Major, {}, {}),
                       NotFound, unknown);
        QCOMPARE(fileCounts(table), "211");
        connection().setEnabled(table.name(), false, {});
        VERIFY_REFUSED(connection().flushRegions(table.name(), {all[0].id}, {}, {}), WrongState, "disabled");
    }

    void prospectsForetellASplitAndAMerge() {
        const TestTable table = create({{"f"}}, {"x", "y"});
        const auto prospects = [&](BytesView row) {
            return connection().prospectsOf(table.name(), table.regionOf(row).id, {});
        };
        QVERIFY(!prospects("a").middle);
        QCOMPARE(prospects("a").whyNoSplit + prospects("a").whyNoMerge, "");

        std::vector<RowMutation> rows;
        rows.reserve(1000);
        for (int i = 0; i < 1000; ++i)
            rows.push_back({fmt::format("{:04}", i), {Change::put(column("f:q"), Bytes(1000, 'v'))}});
        connection().mutateAll(table.name(), rows, {});
        QVERIFY(!prospects("a").middle);
        QCOMPARE(fileCounts(table), "000");
        table.flush();
        const Bytes middle = prospects("a").middle.value_or("");
        QVERIFY2(middle > "0400" && middle < "0600", middle.c_str());

        table.put("y", "f:q", "flushed");
        table.flush();
        table.put("y", "f:q", "unflushed");
        QVERIFY(!prospects("y").middle);
        QCOMPARE(fileCounts(table), "101");

        table.mergeAt("y");
        if (prospects("x").whyNoMerge.empty())
            table.mergeAt("x");
        else
            VERIFY_REFUSED(table.mergeAt("x"), WrongState, "");

        connection().alterTable(table.name(), {{{"SPLIT_ENABLED", "false"}, {"MERGE_ENABLED", "false"}}}, {});
        QVERIFY(prospects("a").whyNoSplit.starts_with("SPLIT_ENABLED"));
        QVERIFY(prospects("a").whyNoMerge.starts_with("MERGE_ENABLED"));
        VERIFY_REFUSED(connection().prospectsOf(table.name(), EncodedName(32, 'a'), {}), NotFound, "aaaa");
    }
};

} // namespace

std::unique_ptr<Contract> loadContract(Connection& connection) {
    return std::make_unique<LoadContract>(connection);
}

} // namespace rowscope

#include "load_contract.moc"
