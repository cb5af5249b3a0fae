#include "awkward_bytes.h"
#include "engine/model/scan_request.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;
using namespace std::string_literals;

namespace {

using Mode = ScanRequest::Mode;

// Every key of one to three bytes that are the least, the greatest or between.
std::vector<Bytes> smallKeys() {
    std::vector<Bytes> keys{""};
    for (std::size_t i = 0; keys[i].size() < 3; ++i) {
        for (const char byte : "\0a\xFF"s) keys.push_back(keys[i] + byte);
    }
    keys.erase(keys.begin());
    return keys;
}

Bytes anyBound() {
    return *rc::gen::weightedOneOf<Bytes>({{1, rc::gen::just(Bytes())}, {5, rc::gen::elementOf(smallKeys())}});
}

// The rows of a table of "a" to "e" that a request returns, in order.
std::string rowsOf(const ScanRequest& request) {
    std::string rows;
    for (const Scan& scan : request.scans()) {
        for (const char row : scan.reversed ? "edcba"s : "abcde"s) {
            if (scan.rows.contains({&row, 1})) rows += row;
        }
    }
    return rows;
}

} // namespace

class ScanModelTest : public QObject {
    Q_OBJECT

private slots:
    void rangesHoldTheKeysTheyDescribe() {
        QVERIFY(rc::check([] {
            const Bytes a = anyBound();
            const Bytes b = anyBound();
            const KeyRange other{anyBound(), anyBound()};
            for (const Bytes& key : smallKeys()) {
                const bool onlyRow = key == a && a == b;
                RC_ASSERT(KeyRange::ofPrefix(a).contains(key) == key.starts_with(a));
                RC_ASSERT(KeyRange::ofRow(a).contains(key) == (key == a));
                RC_ASSERT(KeyRange::between(a, b, false).contains(key) ==
                          (onlyRow || (key >= a && (b.empty() || key < b))));
                RC_ASSERT(KeyRange::between(a, b, true).contains(key) ==
                          (onlyRow || ((a.empty() || key <= a) && key > b)));
                RC_ASSERT(KeyRange(a, b).within(other).contains(key) ==
                          (KeyRange(a, b).contains(key) && other.contains(key)));
            }
        }));
    }

    void aResumedScanLeavesOutTheRowsBehindIt() {
        Scan scan{.resumeAfter = ScanPosition{"m"}};
        QVERIFY(scan.remainingRows() == KeyRange("m\0"s, ""));
        scan.reversed = true;
        QVERIFY(scan.remainingRows() == KeyRange("", "m"));
        scan.resumeAfter->inRow.emplace();
        QVERIFY(scan.remainingRows() == KeyRange("", "m\0"s));
        scan.reversed = false;
        QVERIFY(scan.remainingRows() == KeyRange("m", ""));
    }

    void aPositionPrecedesExactlyTheLaterCells() {
        CellBuffer cells;
        const std::vector<CellView> inOrder{{"a", "d", "", 5, CellType::DeleteFamily},
                                            {"a", "d", "q", 9, CellType::Put, "new"},
                                            {"a", "d", "q", 7, CellType::DeleteColumn},
                                            {"a", "d", "q", 7, CellType::Put, "old"},
                                            {"a", "e", "a", 9},
                                            {"\xFF", "d", "a", 9}};
        for (const CellView& cell : inOrder) cells.append(cell);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            QVERIFY(Cell::of(cells[i]) == Cell::of(inOrder[i]));
            for (std::size_t j = 0; j < cells.size(); ++j) {
                QCOMPARE(ScanPosition::after(cells[i]).precedes(cells[j], false), i < j);
                QCOMPARE(ScanPosition::after(cells[i]).precedes(cells[j], true),
                         cells[i].row == cells[j].row ? i < j : i > j);
            }
        }
    }

    void aWholeFamilyCoversItsColumns() {
        const ColumnSelection expected{{"d", {}}, {"e", {"", "a:b", "\0"s}}};
        QVERIFY(parseColumns(R"( d:x, e:a:b ,, d, e:, e:\x00)") == expected);
    }

    void columnsReadBack() {
        QVERIFY(rc::check([] {
            const ColumnSelection columns{{"d", {*awkwardBytes(), *awkwardBytes()}}, {" a,b ", {}}};
            RC_ASSERT(parseColumns(columnsText(columns)) == columns);
        }));
    }

    void aRequestBecomesScansInResultOrder() {
        QCOMPARE(rowsOf({}), "abcde"s);
        QCOMPARE(rowsOf(ScanRequest::ofRow("c")), "c"s);
        QCOMPARE(rowsOf({.mode = Mode::Range, .key = "b", .stopKey = "d"}), "bc"s);
        QCOMPARE(rowsOf({.mode = Mode::Range, .key = "d", .stopKey = "b", .reversed = true}), "dc"s);
        QCOMPARE(rowsOf({.mode = Mode::Keys, .keys = {"d", "a", "d"}}), "ad"s);
        QCOMPARE(rowsOf({.mode = Mode::Keys, .keys = {"a", "d"}, .reversed = true}), "da"s);
        QCOMPARE(rowsOf({.goToKey = "c"}), "cde"s);
        QCOMPARE(rowsOf({.goToKey = "c", .reversed = true}), "cba"s);
    }

    void impossibleScansAreRefused() {
        VERIFY_REFUSED(ScanRequest::ofRow("").scans(), InvalidArgument, "rowkey is empty");
        VERIFY_REFUSED(rowsOf({.times = {5, 4}}), InvalidArgument, "before it starts");
        VERIFY_REFUSED(rowsOf({.times = {-1, 4}}), InvalidArgument, "before 0");
        VERIFY_REFUSED(rowsOf({.maxVersions = 0}), InvalidArgument, "at least 1 version");
        VERIFY_REFUSED(validate(Scan{.columns = parseColumns("d:q"), .raw = true}), InvalidArgument, "whole families");
    }
};

QTEST_APPLESS_MAIN(ScanModelTest)
#include "scan_model_test.moc"
