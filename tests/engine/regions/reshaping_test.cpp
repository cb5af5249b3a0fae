#include "engine/regions/balance_plan.h"
#include "engine/regions/store.h"
#include "tests/engine/support/test_store.h"

#include <random>

using namespace rowscope;

class ReshapingTest : public QObject {
    Q_OBJECT

    static void keepHouse(TestStore<>& store) {
        store.close();
        Store(store.folder(), store.options).keepHouse();
    }

    static TestTable createWithSmallBlocks(TestStore<>& store, Attributes attributes = {}) {
        return store.create({{"f", {{"BLOCKSIZE", "1000"}}}}, {}, std::move(attributes));
    }

    static bool isEven(const std::vector<std::size_t>& servers, std::size_t serverCount) {
        std::vector<std::size_t> counts(serverCount);
        for (const std::size_t server : servers) ++counts.at(server);
        return std::ranges::max(counts) <= std::ranges::min(counts) + 1;
    }

private slots:
    void daughtersShareAFileUntilBothHaveCompacted() {
        TestStore store;
        const TestTable table = createWithSmallBlocks(store);
        store.fill(0, 1000, 100);
        table.flush();
        const std::vector<Path> parentFiles = store.storeFiles();
        const RegionInfo parent = table.regionOf("");

        table.split(rowKey(250));
        QVERIFY(store.storeFiles() == parentFiles);
        QCOMPARE(table.totals().storeFileBytes, parent.storeFileBytes);
        QCOMPARE(std::lround(100.0 * table.regionOf("").storeFileBytes / parent.storeFileBytes / 5), 5); // a quarter
        for (const RegionInfo& daughter : table.regions()) QCOMPARE(daughter.server, parent.server);

        table.minorCompact();
        QCOMPARE(store.storeFiles().size(), 2U);
        QVERIFY(!std::filesystem::exists(parentFiles.at(0)));
        QCOMPARE(table.cells().size(), 1000U);
    }

    void aDaughterGetsOnlyTheFilesThatReachIntoIt() {
        TestStore store;
        const TestTable table = store.create();
        store.fill(0, 10);
        table.split(rowKey(10));
        QCOMPARE(table.regionOf(rowKey(10)).storeFileCount, 0U);
        table.split(rowKey(9));
        QCOMPARE(table.regionOf(rowKey(9)).storeFileCount, 1U);
        QCOMPARE(table.cells().size(), 10U);
    }

    void aMergeDoesNotBringBackWhatOneSideHasDropped() {
        TestStore store;
        const TestTable table = store.create();
        for (const char* row : {"a", "z"}) table.put(row, "f:q", "v", 1);
        table.split("m");
        table.change("a", {Change::deleteRow()});
        table.flush();
        std::stop_source stop; // once the first daughter is compacted
        const auto stopAfterOne = [&stop](std::uint64_t done, std::uint64_t) {
            if (done > 0) stop.request_stop();
        };
        VERIFY_REFUSED(store.connection().compact(table.name(), CompactionKind::Major, stopAfterOne, stop.get_token()),
                       Stopped, "");
        QCOMPARE(table.regionOf("a").storeFileCount, 0U);

        table.mergeAt("m");
        QCOMPARE(table.rawScan(), lines({"z f:q @1 v"}));
    }

    void aCompactionFollowsARegionThatSplitsUnderIt() {
        TestStore store;
        const TestTable table = store.create();
        for (const char* row : {"a", "z"}) table.change(row, {Change::deleteRow()});
        table.flush();
        const auto splitFirst = [&](std::uint64_t done, std::uint64_t) {
            if (done == 0) table.split("m");
        };
        store.connection().compact(table.name(), CompactionKind::Major, splitFirst, {});
        QCOMPARE(table.bounds(), "[,m)[m,)");
        QCOMPARE(table.rawScan(), "");
        QVERIFY(store.storeFiles().empty());
    }

    void regionsSplitByThemselvesAtMaxFileSize() {
        TestStore store;
        createWithSmallBlocks(store, {{"MAX_FILESIZE", "40000"}});
        store.fill(0, 1000, 100);
        store.table().flush();
        keepHouse(store);
        const std::vector<RegionInfo> regions = store.table().regions();
        QCOMPARE(regions.size(), 4U);
        for (const RegionInfo& region : regions)
            QVERIFY(region.storeFileBytes > 25'000 && region.storeFileBytes <= 40'000);
        QCOMPARE(store.storeFiles().size(), 4U);
        QCOMPARE(store.table().cells().size(), 1000U);
    }

    void closingSplitsWhatItsFlushMakesTooLarge() {
        TestStore store;
        store.options.unflushedAtClose = 0;
        createWithSmallBlocks(store, {{"MAX_FILESIZE", "80000"}});
        store.fill(0, 1000, 100);
        store.close();
        QCOMPARE(store.table().regions().size(), 2U);
    }

    void splittingCanBeTurnedOff() {
        const std::string policy = "org.apache.hadoop.hbase.regionserver.DisabledRegionSplitPolicy";
        for (Attributes attributes : {Attributes{{"SPLIT_ENABLED", "false"}}, Attributes{{"SPLIT_POLICY", policy}}}) {
            TestStore store;
            const std::string cause = attributes.begin()->first;
            attributes["MAX_FILESIZE"] = "1000";
            createWithSmallBlocks(store, attributes);
            store.fill(0, 100, 100);
            store.table().flush();
            keepHouse(store);
            QCOMPARE(store.table().regions().size(), 1U);
            VERIFY_REFUSED(store.table().split("m"), WrongState, cause);
        }
    }

    void aRowIsNeverSplit() {
        TestStore store;
        const TestTable table = createWithSmallBlocks(store, {{"MAX_FILESIZE", "1000"}});
        for (int i = 0; i < 100; ++i) table.put("wide", "f:" + rowKey(i), Bytes(100, 'v'));
        VERIFY_REFUSED(store.connection().split(table.name(), table.regionOf("").id, {}, {}), WrongState, "too little");
        keepHouse(store);
        QCOMPARE(store.table().regions().size(), 1U);
    }

    void badSizesAndKeysAreRefused() {
        TestStore store;
        VERIFY_REFUSED(store.create({{"f"}}, {}, {{"MAX_FILESIZE", "big"}}), InvalidArgument, "MAX_FILESIZE");
        const TestTable table = store.create();
        VERIFY_REFUSED(store.connection().alterTable(table.name(), {{{"MAX_FILESIZE", "0"}}}, {}), InvalidArgument,
                       "at least 1");
        VERIFY_REFUSED(table.split(Bytes(maxRowKeyBytes + 1, 'k')), InvalidArgument, "32767");
        for (const char* id : {"", "1", "not hex, though 32 characters..."})
            VERIFY_REFUSED(store.connection().split(table.name(), id, "m", {}), NotFound, "no region");
    }

    void aSplitThatCannotFlushChangesNothing() {
        TestStore store;
        const TestTable table = store.create();
        store.fill(0, 10);
        store.disk.beforeStep = [](DiskStep, const Path& path) { WatchedDisk::failAsFull(path); };
        VERIFY_REFUSED(table.split(rowKey(5)), Io, "No space");
        store.disk.beforeStep = {};
        QCOMPARE(table.bounds(), "[,)");
        table.split(rowKey(5));
        QCOMPARE(table.cells().size(), 10U);
    }

    void aWriteDuringTheFirstFlushOfASplitIsKept() {
        TestStore store;
        const TestTable table = store.create();
        table.put("a", "f:q", "before");
        bool wrote = false;
        store.disk.beforeStep = [&](DiskStep, const Path& path) {
            if (path.extension() == ".cells" && !std::exchange(wrote, true)) table.put("z", "f:q", "meanwhile");
        };
        table.split("m");
        QCOMPARE(table.rows(), "a z");
        store.close();
        store.disk.beforeStep = {};
        QCOMPARE(store.table().rawScan(), lines({"a f:q @now before", "z f:q @now meanwhile"}));
    }

    void serversAreListedBeforeThereIsAStore() {
        TestStore store;
        QCOMPARE(store.connection().servers({}).size(), 4U);
        store.connection().balance({});
        QVERIFY(!std::filesystem::exists(store.folder()));
    }

    void aServerCarriesTheLoadOfItsRegionsAndKeepsThem() {
        TestStore store;
        const TestTable table = store.create({{"f"}}, {rowKey(5)});
        table.move(rowKey(5), "virtual-1");
        store.fill(0, 10);
        const EncodedName id = table.regionOf(rowKey(5)).id;
        const std::vector<ServerInfo> servers = store.connection().servers({});
        QCOMPARE(servers.at(0).writeRequests, 10U);
        QCOMPARE(servers.at(0).memstoreBytes, table.totals().memstoreBytes);
        QCOMPARE(servers.at(1).regionCount, 0U);
        store.close();
        QCOMPARE(store.table().regionOf(rowKey(5)).server, "virtual-1");
        QCOMPARE(store.table().regionOf(rowKey(5)).id, id);
    }

    void balancingEvensOutEachTableAndAllTogether() {
        for (unsigned seed = 1; seed <= 500; ++seed) {
            std::mt19937 random(seed);
            const std::size_t serverCount = 1 + random() % 5;
            Placement before(random() % 8);
            for (std::vector<std::size_t>& table : before) {
                table.resize(random() % 14);
                for (std::size_t& server : table) server = random() % (1 + random() % serverCount);
            }
            const Placement after = balanced(before, serverCount);
            std::vector<std::size_t> all;
            for (const std::vector<std::size_t>& table : after) {
                QVERIFY2(isEven(table, serverCount), std::to_string(seed).c_str());
                all.insert(all.end(), table.begin(), table.end());
            }
            QVERIFY2(isEven(all, serverCount), std::to_string(seed).c_str());
            QVERIFY2(balanced(after, serverCount) == after, std::to_string(seed).c_str());
        }
    }
};

QTEST_APPLESS_MAIN(ReshapingTest)
#include "reshaping_test.moc"
