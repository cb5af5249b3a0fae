#include "app/tables/page_window.h"
#include "app/tables/scan_rows.h"
#include "table_fixture.h"
#include "tests/support/checks.h"

#include <QTest>

#include <random>

using namespace rowscope;

namespace {

Bytes keyOf(std::int64_t number) {
    return fmt::format("{}{:05}", number < 1000 ? 'a' : 'z', number);
}

void fill(const TableFixture& table, int rows) {
    std::vector<RowMutation> batch;
    batch.reserve(rows);
    for (int number = 0; number < rows; ++number)
        batch.push_back({keyOf(number), {Change::put({"f", "a"}, "1"), Change::put({"g", "b"}, "2")}});
    table.connection->mutateAll(table.name, batch, {});
}

// Stands in for a view: it counts lines only by what it is told, and keeps its top line steady.
class Viewer final : public PageWindow::Observer {
public:
    Viewer(const TableFixture& table, WindowLimits limits) : window(*this, limits), m_table(table) {}

    void scrollTo(int line) {
        top = std::clamp(line, 0, std::max(0, lines - 1));
        for (;;) {
            window.setView(top, top + 20);
            window.slide();
            const auto read = window.nextRead();
            if (!read) return;
            window.store(*read,
                         readPage(*m_table.connection, m_table.name, {}, Layout::Rows, read->bounds, read->limits, {}));
        }
    }

    PageWindow window;
    int lines = 0;
    int top = 0;

    void insertLines(int first, int count, const std::function<void()>& change) override {
        change();
        if (first <= top && lines > 0) top += count;
        lines += count;
    }
    void removeLines(int first, int count, const std::function<void()>& change) override {
        change();
        if (first < top) top = std::max(first, top - count);
        lines -= count;
    }
    void linesChanged(int, int) override {}

private:
    const TableFixture& m_table;
};

} // namespace

class PageWindowTest : public QObject {
    Q_OBJECT

private slots:
    void everyLineIsRightWhereverTheViewJumps() {
        const TableFixture table;
        constexpr int rows = 12'000;
        fill(table, rows);
        const WindowLimits limits{.bytes = 400 * kibibyte, .lines = 2000};
        Viewer viewer(table, limits);
        std::mt19937 random(7);
        bool reachedEnd = false;
        for (int move = 0; move < 600; ++move) {
            const int drift = move < 300 ? 500 : -500;
            viewer.scrollTo(viewer.top + drift + static_cast<int>(random() % 1601) - 800);
            QCOMPARE(viewer.lines, viewer.window.lineCount());
            QVERIFY(viewer.window.line(viewer.top));
            QCOMPARE(viewer.window.line(viewer.top)->row, keyOf(viewer.window.linesAbove() + viewer.top));
            QVERIFY(viewer.window.bytesHeld() <= limits.bytes);
            QVERIFY(viewer.lines <= 2 * limits.lines);
            reachedEnd |= viewer.window.reachedEnd() && viewer.window.linesFound() == rows;
        }
        QVERIFY(reachedEnd);
        QCOMPARE(viewer.window.linesAbove(), 0);
    }

    void aPageThatIsReadAgainFollowsTheTable() {
        const TableFixture table;
        fill(table, 600);
        Viewer viewer(table, {});
        for (int move = 0; move < 3; ++move) viewer.scrollTo(viewer.lines);
        QCOMPARE(viewer.lines, 600);

        table.write(keyOf(1), {Change::deleteRow()});
        std::vector<RowMutation> added;
        added.reserve(700);
        for (int number = 0; number < 700; ++number)
            added.push_back({keyOf(5) + std::to_string(1000 + number), {Change::put({"f", "a"}, "new")}});
        table.connection->mutateAll(table.name, added, {});
        viewer.window.markStale();
        std::vector<Bytes> keys;
        for (int line = 0; line < viewer.lines; ++line) {
            viewer.scrollTo(line);
            keys.push_back(viewer.window.line(line)->row);
        }
        QCOMPARE(keys.size(), 1299U);
        QVERIFY(std::ranges::adjacent_find(keys, std::greater_equal()) == keys.end());
    }

    void aWideRowIsRefusedByTheGridAndPagedByTheList() {
        const TableFixture table;
        std::vector<Change> changes;
        for (int number = 0; number < 600; ++number) {
            for (const Timestamp time : {1, 2, 3}) changes.push_back(Change::put({"f", keyOf(number)}, "v", time));
        }
        table.write("wide", changes);
        QVERIFY(readPage(*table.connection, table.name, {}, Layout::Rows, {}, {}, {}).tooWide);

        int cells = 0;
        PageBounds bounds;
        do {
            const LinePage page =
                readPage(*table.connection, table.name, {.maxVersions = 3}, Layout::Cells, bounds, {}, {});
            for (const Line& line : page.lines) {
                QCOMPARE(line.cells.front().column.qualifier, keyOf(cells / 3));
                QCOMPARE(line.cells.front().isNewest, cells++ % 3 == 0);
            }
            bounds.after = page.restAfter;
        } while (bounds.after);
        QCOMPARE(cells, 1800);
    }

    void aLargeValueIsKeptOnlyInPart() {
        const TableFixture table;
        table.write("r", {Change::put({"f", "a"}, Bytes(5'000'000, 'x'))});
        const LinePage page = readPage(*table.connection, table.name, {}, Layout::Rows, {}, {}, {});
        QCOMPARE(page.lines.at(0).cells.at(0).size, 5'000'000U);
        QVERIFY(page.bytes < kibibyte);
    }

    void aListOfKeysPagesInEitherDirection() {
        const TableFixture table;
        fill(table, 10);
        const ScanRequest request{.mode = ScanRequest::Mode::Keys,
                                  .keys = {keyOf(2), "absent", keyOf(7), keyOf(2), keyOf(4)},
                                  .reversed = true};
        const LinePage first = readPage(*table.connection, table.name, request, Layout::Rows, {}, {.lines = 2}, {});
        QCOMPARE(first.lines.size(), 2U);
        QCOMPARE(first.lines[0].row, keyOf(7));
        const LinePage rest = readPage(*table.connection, table.name, request, Layout::Rows, {first.restAfter}, {}, {});
        QCOMPARE(rest.lines.size(), 1U);
        QCOMPARE(rest.lines[0].row, keyOf(2));
    }

    void aScanThatRunsOutOfPatienceCanGoOn() {
        const TableFixture table;
        fill(table, 6000);
        const PageLimits impatient{.lines = 10'000, .bytes = 100 * mebibyte, .patience = {}};
        std::size_t rows = 0;
        int pauses = 0;
        PageBounds bounds;
        do {
            const LinePage page =
                readPage(*table.connection, table.name, {.columns = {{"f", {}}}}, Layout::Cells, bounds, impatient, {});
            rows += page.lines.size();
            pauses += page.ranOutOfPatience ? 1 : 0;
            bounds.after = page.restAfter;
        } while (bounds.after);
        QCOMPARE(rows, 6000U);
        QVERIFY(pauses > 0);
    }

    void deletingAScanSparesWhatWasWrittenAfterTheCount() {
        TableFixture table;
        fill(table, 3500);
        const ScanRequest request{.key = "z", .columns = {{"f", {}}}};
        const RowCount count = countRows(*table.connection, table.name, request, {}, {});
        QCOMPARE(count.rows, 2500U);
        QVERIFY(!count.hasAllKeys());
        table.clock.advance(1);
        table.write("z-late", {Change::put({"f", "a"}, "late")});
        QCOMPARE(deleteRows(*table.connection, table.name, request, count, {}, {}).spared, 1U);
        QCOMPARE(countRows(*table.connection, table.name, {}, {}, {}).rows, 1001U);
        QCOMPARE(table.text("z-late"), "f:a=late");
    }
};

QTEST_GUILESS_MAIN(PageWindowTest)
#include "page_window_test.moc"
