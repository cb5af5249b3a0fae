#include "tests/connectors/contract/contract.h"

namespace rowscope {

class DeletesContract : public Contract {
    Q_OBJECT

public:
    using Contract::Contract;

private:
    TestTable twoFamilies() { return create({{"f", {{"VERSIONS", "2"}}}, {"g"}}); }

    TestTable withEveryKindOfMarker() {
        const TestTable table = twoFamilies();
        for (int time = 1; time <= 3; ++time) table.put("a", "f:q", fmt::format("v{}", time), time);
        table.change("a", {Change::deleteVersion(column("f:q"))});
        table.change("a", {Change::deleteVersion(column("f:q"), 1)});

        table.change("b", {Change::deleteColumn(column("f:q"), 100)});
        table.put("b", "f:q", "same time", 100);
        table.put("b", "f:q", "earlier", 90);

        for (const char* row : {"c", "d"}) {
            table.put(row, "f:x", "old", 5);
            table.put(row, "f:y", "hit", 6);
            table.put(row, "f:z", "new", 7);
        }
        table.change("c", {Change::deleteFamilyVersion("f", 6)});
        table.change("d", {Change::deleteFamily("f", 6)});

        table.put("e", "g:q", "gone", 5);
        table.change("e", {Change::deleteRow()});
        return table;
    }

private slots:
    void deletingAVersionBringsBackAnOlderOne() {
        const TestTable table = twoFamilies();
        for (int time = 1; time <= 3; ++time) table.put("a", "f:q", fmt::format("v{}", time), time);
        table.change("a", {Change::deleteVersion(column("f:q"))});
        QCOMPARE(table.get("a", "f:q", 5), lines({"a f:q @2 v2", "a f:q @1 v1"}));
        table.change("a", {Change::deleteVersion(column("f:q"), 1)});
        QCOMPARE(table.get("a", "f:q", 5), lines({"a f:q @2 v2"}));
    }

    void deletingTheNewestTwiceInOneWriteRemovesTwo() {
        const TestTable table = twoFamilies();
        for (int time = 1; time <= 3; ++time) table.put("a", "f:q", "x", time);
        table.change("a", {Change::deleteVersion(column("f:q")), Change::deleteVersion(column("f:q"))});
        QCOMPARE(table.get("a", "f:q", 5), lines({"a f:q @1 x"}));
    }

    void everyMarkerOfOneWriteCounts() {
        const TestTable table = twoFamilies();
        table.put("r", "f:early", "x", 1);
        table.put("r", "f:late", "x", 9);
        table.change("r", {Change::deleteVersion(column("f:late"), 9), Change::deleteFamily("f", 5),
                           Change::deleteFamily("f", 0)});
        QCOMPARE(table.scan(), "");
    }

    void deletingTheNewestOfNothingMarksThePresent() {
        const TestTable table = twoFamilies();
        table.change("a", {Change::deleteVersion(column("f:q"))});
        QCOMPARE(table.rawScan(), lines({"a f:q @now <Delete>"}));
    }

    void markersHideAndARawScanShowsAll() {
        const TestTable table = withEveryKindOfMarker();
        QCOMPARE(table.scan({.maxVersions = 5}),
                 lines({"a f:q @2 v2", "c f:x @5 old", "c f:z @7 new", "d f:z @7 new"}));
        QCOMPARE(table.rawScan(), R"(a f:q @3 <Delete>
a f:q @3 v3
a f:q @2 v2
a f:q @1 <Delete>
a f:q @1 v1
b f:q @100 <DeleteColumn>
b f:q @100 same time
b f:q @90 earlier
c f: @6 <DeleteFamilyVersion>
c f:x @5 old
c f:y @6 hit
c f:z @7 new
d f: @6 <DeleteFamily>
d f:x @5 old
d f:y @6 hit
d f:z @7 new
e f: @now <DeleteFamily>
e g: @now <DeleteFamily>
e g:q @5 gone
)");
    }

    void aFlushDropsHiddenPutsAndKeepsTheMarkers() {
        const TestTable table = withEveryKindOfMarker();
        table.flush();
        QCOMPARE(table.rawScan(), R"(a f:q @3 <Delete>
a f:q @2 v2
a f:q @1 <Delete>
b f:q @100 <DeleteColumn>
c f: @6 <DeleteFamilyVersion>
c f:x @5 old
c f:z @7 new
d f: @6 <DeleteFamily>
d f:z @7 new
e f: @now <DeleteFamily>
e g: @now <DeleteFamily>
)");
    }

    void aMajorCompactionDropsTheMarkers() {
        const TestTable table = withEveryKindOfMarker();
        table.flush();
        table.majorCompact();
        QCOMPARE(table.rawScan(), lines({"a f:q @2 v2", "c f:x @5 old", "c f:z @7 new", "d f:z @7 new"}));
        table.put("b", "f:q", "visible now", 90);
        QCOMPARE(table.get("b"), lines({"b f:q @90 visible now"}));
    }

    void aMinorCompactionNeedsThreeFilesAndDropsMarkersIfItTakesAll() {
        const TestTable table = create({{"f"}});
        table.put("a", "f:q", "x", 1);
        table.flush();
        table.change("a", {Change::deleteColumn(column("f:q"), 2)});
        table.flush();
        table.minorCompact();
        QCOMPARE(table.rawScan(), lines({"a f:q @2 <DeleteColumn>", "a f:q @1 x"}));
        table.put("b", "f:q", "x", 1);
        table.flush();
        table.minorCompact();
        QCOMPARE(table.rawScan(), lines({"b f:q @1 x"}));
    }

    void aMarkerGoesWithTheSurplusVersionAboveIt() {
        const TestTable table = create({{"f"}});
        for (const char* name : {"f:", "f:q"}) {
            for (const int time : {10, 9}) table.put("r", name, "x", time);
        }
        table.change("r", {Change::deleteColumn(column("f:q"), 5), Change::deleteFamily("f", 5)});
        QCOMPARE(table.scan({.raw = true}), lines({"r f: @10 x", "r f:q @10 x"}));
        table.flush();
        QCOMPARE(table.rawScan(), lines({"r f: @10 x", "r f: @5 <DeleteFamily>", "r f:q @10 x"}));
    }

    void disablingFlushes() {
        const TestTable table = create({{"f"}});
        table.put("a", "f:q", "x", 1);
        table.change("a", {Change::deleteColumn(column("f:q"), 2)});
        for (const bool enabled : {false, true}) connection().setEnabled(table.name(), enabled, {});
        QCOMPARE(table.rawScan(), lines({"a f:q @2 <DeleteColumn>"}));
    }

    void aFamilyMarkerBehindPutsOfTheEmptyQualifierStillHides() {
        const TestTable table = create({{"f", {{"BLOOMFILTER", "ROWCOL"}}}});
        table.put("r", "f:z", "hidden", 3);
        table.flush();
        for (int time = 10; time < 30; ++time) table.put("r", "f:", "x", time);
        table.change("r", {Change::deleteFamily("f", 5)});
        for (int flushes = 0; flushes < 2; ++flushes) {
            QCOMPARE(table.get("r"), lines({"r f: @29 x"}));
            QCOMPARE(table.get("r", "f:z"), "");
            QCOMPARE(table.scan({.resumeAfter = ScanPosition::after({"r", "f", "a", 1})}), "");
            table.flush();
        }
    }

    void deletesTheRowsOfAPrefix() {
        const TestTable table = create({{"f"}});
        for (const char* row : {"o", "p1", "p2", "p\xFF", "q"}) table.put(row, "f:q", "x", 1);
        std::vector<RowMutation> deletes;
        for (const Cell& cell : table.cells({KeyRange::ofPrefix("p")}))
            deletes.push_back({cell.row, {Change::deleteRow()}});
        connection().mutateAll(table.name(), deletes, {});
        QCOMPARE(table.rows(), "o q");
    }

    void keptDeletedCellsOutliveFlushAndCompaction() {
        const TestTable table = create({{"keep", {{"VERSIONS", "2147483647"}, {"KEEP_DELETED_CELLS", "true"}}},
                                        {"plain", {{"VERSIONS", "2147483647"}}}});
        for (const char* name : {"keep:c", "plain:c"}) {
            for (const int time : {10, 12, 14}) table.put("r", name, "v", time);
            table.change("r", {Change::deleteColumn(column(name), 11)});
        }
        const std::string lasting = lines({"r keep:c @14 v", "r keep:c @12 v", "r keep:c @11 <DeleteColumn>",
                                           "r keep:c @10 v", "r plain:c @14 v", "r plain:c @12 v"});
        QCOMPARE(table.rawScan(), lasting + lines({"r plain:c @11 <DeleteColumn>", "r plain:c @10 v"}));
        QCOMPARE(table.scan({.maxVersions = 1000}),
                 lines({"r keep:c @14 v", "r keep:c @12 v", "r plain:c @14 v", "r plain:c @12 v"}));
        QCOMPARE(table.scan({.times = {0, 11}}), lines({"r keep:c @10 v"}));
        QCOMPARE(table.scan({.times = {0, 12}}), "");
        table.flush();
        QCOMPARE(table.rawScan(), lasting + lines({"r plain:c @11 <DeleteColumn>"}));
        table.majorCompact();
        QCOMPARE(table.rawScan(), lasting);
        QCOMPARE(table.scan({.times = {0, 11}}), lines({"r keep:c @10 v"}));
    }

    void aKeptMarkerGoesOnceNoPutIsOldEnoughForIt() {
        const TestTable table = create({{"f", {{"KEEP_DELETED_CELLS", "TRUE"}}}});
        table.put("r", "f:q", "x", 20);
        table.change("r", {Change::deleteColumn(column("f:q"), 5), Change::deleteColumn(column("f:r"), 25)});
        table.flush();
        table.majorCompact();
        QCOMPARE(table.rawScan(), lines({"r f:q @20 x", "r f:r @25 <DeleteColumn>"}));
    }

    void cellsKeptUntilTheTtlGoOnceTheirMarkerHasExpired() {
        const TestTable table = create(
            {{"f", {{"KEEP_DELETED_CELLS", "TTL"}, {"TTL", "86400"}, {"VERSIONS", "2"}, {"MIN_VERSIONS", "1"}}}});
        for (const auto& [row, time] : {std::pair{"old", Timestamp{10}}, {"recent", systemClock().now() - hour}}) {
            table.put(row, "f:q", "x", time);
            table.change(row, {Change::deleteColumn(column("f:q"), time + 1)});
        }
        const std::string recent = lines({"recent f:q @now <DeleteColumn>", "recent f:q @now x"});
        table.flush();
        QCOMPARE(table.rawScan(), lines({"old f:q @11 <DeleteColumn>"}) + recent);
        table.majorCompact();
        QCOMPARE(table.rawScan(), recent);
    }
};

std::unique_ptr<Contract> deletesContract(Connection& connection) {
    return std::make_unique<DeletesContract>(connection);
}

} // namespace rowscope

#include "deletes_contract.moc"
