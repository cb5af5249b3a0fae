#include "tests/connectors/contract/contract.h"

using namespace std::string_literals;

namespace rowscope {

class ScansContract : public Contract {
    Q_OBJECT

public:
    using Contract::Contract;

private:
    TestTable threeRegions() {
        const TestTable table = create({{"f"}, {"g"}}, {"b", "c"});
        for (const char* row : {"a1", "a2", "b", "b1", "c1"}) table.put(row, "f:x", row, 1);
        table.put("b1", "f:y", "second", 2);
        table.put("b1", "g:z", "third", 3);
        for (const Bytes& row : {"\x01\xFF"s, "\x01\xFF\x00"s, "\x02"s, "\xFF\xFF"s})
            table.put(row, "g:z", "binary", 1);
        return table;
    }

private slots:
    void theStartIsIncludedAndTheStopIsNotUnlessTheyAreEqual() {
        const TestTable table = threeRegions();
        QCOMPARE(table.rows({KeyRange::between("a2", "b1", false)}), "a2 b");
        QCOMPARE(table.rows({KeyRange::between("b", "b", false)}), "b");
        QCOMPARE(table.rows({KeyRange::between("c", "a", false)}), "");
        QCOMPARE(table.rows(), R"(\x01\xFF \x01\xFF\x00 \x02 a1 a2 b b1 c1 \xFF\xFF)");
    }

    void aPrefixMayEndInTheLastByte() {
        const TestTable table = threeRegions();
        QCOMPARE(table.rows({KeyRange::ofPrefix("\x01\xFF")}), R"(\x01\xFF \x01\xFF\x00)");
        QCOMPARE(table.rows({KeyRange::ofPrefix("\xFF")}), R"(\xFF\xFF)");
        QCOMPARE(table.rows({.rows = KeyRange::ofPrefix("a"), .reversed = true}), "a2 a1");
    }

    void reversedTheStartIsTheHighKeyAndColumnsKeepTheirOrder() {
        const TestTable table = threeRegions();
        QCOMPARE(table.scan({.rows = KeyRange::between("c", "a1", true), .reversed = true}),
                 lines({"b1 f:x @1 b1", "b1 f:y @2 second", "b1 g:z @3 third", "b f:x @1 b", "a2 f:x @1 a2"}));
    }

    void theLimitCountsRowsAcrossRegions() {
        const TestTable table = threeRegions();
        QCOMPARE(table.scan({.rows = {"a"}, .rowLimit = 4}),
                 lines({"a1 f:x @1 a1", "a2 f:x @1 a2", "b f:x @1 b", "b1 f:x @1 b1", "b1 f:y @2 second",
                        "b1 g:z @3 third"}));
        QCOMPARE(table.rows({.reversed = true, .rowLimit = 2}), R"(\xFF\xFF c1)");
        QCOMPARE(table.rows({.columns = parseColumns("f"), .rowLimit = 2, .pageBytes = 1}), "a1 a2");
        QCOMPARE(table.rows({.rowLimit = 0}), "");
    }

    void aResumedRowCountsAsOne() {
        const TestTable table = threeRegions();
        QCOMPARE(table.scan({.rowLimit = 2, .resumeAfter = ScanPosition::after({"b1", "f", "y", 2})}),
                 lines({"b1 g:z @3 third", "c1 f:x @1 c1"}));
        QCOMPARE(table.rows({.rowLimit = 2, .resumeAfter = ScanPosition{"a2"}}), "b b1");
    }

    void selectsColumnsAndTimes() {
        const TestTable table = threeRegions();
        const std::string second = lines({"b1 f:y @2 second"});
        const std::string third = lines({"b1 g:z @3 third"});
        QCOMPARE(table.scan({{"a", "d"}, parseColumns("f:y, g")}), second + third);
        QCOMPARE(table.scan({.columns = parseColumns("f:y")}), second);
        QCOMPARE(table.scan({.times = TimeRange::at(2)}), second);
        QCOMPARE(table.scan({.times = {2, 4}}), second + third);
        QCOMPARE(table.get("b1", "g"), third);
        QCOMPARE(table.get("b1", "f:y, g:z"), second + third);
        QCOMPARE(table.get("absent"), "");
    }

    void aPageCanEndInsideARowAndANewScannerGoesOnFromThere() {
        const TestTable table = threeRegions();
        const ScanPage first = connection().openScanner(table.name(), {.rows = {"b1"}, .pageBytes = 1}, {})->next({});
        QCOMPARE(first.cells.size(), 1U);
        QVERIFY(first.resumeAfter == ScanPosition::after(first.cells.back()));
        for (const bool reversed : {false, true})
            QVERIFY(table.cellsPageByPage({.reversed = reversed, .pageBytes = 1}) ==
                    table.cells({.reversed = reversed}));
    }

    void aStoppedScanThrows() {
        const TestTable table = threeRegions();
        const std::unique_ptr<Scanner> scanner = connection().openScanner(table.name(), {}, {});
        std::stop_source stop;
        stop.request_stop();
        VERIFY_REFUSED(scanner->next(stop.get_token()), Stopped, "");
    }

    void keysSortAsUnsignedBytes() {
        const TestTable table = create({{"f"}});
        for (const Bytes& row : {"007"s, "7"s, "9"s, "10"s, "\x7F"s, "\x80"s, "a/b:c+d"s, "Z"s, "a b"s, "\0\0\1A"s})
            table.put(row, "f:q", "\xC8", 1);
        for (int flushes = 0; flushes < 2; ++flushes) {
            QCOMPARE(table.rows(), R"(\x00\x00\x01A 007 10 7 9 Z a b a/b:c+d \x7F \x80)");
            QCOMPARE(table.get("\0\0\1A"s), lines({R"(\x00\x00\x01A f:q @1 \xC8)"}));
            QCOMPARE(table.get(R"(\x00\x00\x01A)"), "");
            table.flush();
        }
    }

    void everyByteComesBack() {
        const TestTable table = create({{"f", {{"COMPRESSION", "GZ"}}}});
        Bytes everyByte;
        for (int byte = 0; byte < 256; ++byte) everyByte.push_back(static_cast<char>(byte));
        const std::vector<Cell> cells{{everyByte, {"f", everyByte}, 1, CellType::Put, everyByte},
                                      {"city", {"f", "名"}, 1, CellType::Put, "北京"},
                                      {"empty value", {"f", "q"}, 0, CellType::Put, ""},
                                      {"no qualifier", {"f", ""}, endOfTime - 1, CellType::Put, "x"}};
        for (const Cell& cell : cells) table.change(cell.row, {Change::put(cell.column, cell.value, cell.timestamp)});
        QVERIFY(table.cells() == cells);
        table.flush();
        QVERIFY(table.cells() == cells);
    }

    void refusesAScanThatMakesNoSense() {
        const TestTable table = create({{"f"}});
        VERIFY_REFUSED(table.get("r", "absent"), NotFound, "absent");
        VERIFY_REFUSED(table.scan({.times = {5, 1}}), InvalidArgument, "time range");
        VERIFY_REFUSED(table.scan({.columns = parseColumns("f:q"), .raw = true}), InvalidArgument, "raw scan");
        VERIFY_REFUSED(TestTable(connection(), "absent").scan(), NotFound, "absent");
    }
};

std::unique_ptr<Contract> scansContract(Connection& connection) {
    return std::make_unique<ScansContract>(connection);
}

} // namespace rowscope

#include "scans_contract.moc"
