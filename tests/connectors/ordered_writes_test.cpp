#include "connectors/open/open_connection.h"
#include "connectors/ordered_writes.h"
#include "tests/connectors/support/scratch_folder.h"
#include "tests/connectors/support/test_table.h"
#include "tests/support/checks.h"
#include "tests/support/manual_clock.h"

#include <QTest>

#include <thread>

using namespace rowscope;

// The clock stands still unless it is waited for, so every write here comes within a millisecond of the last.
class OrderedWritesTest : public QObject {
    Q_OBJECT

    ScratchFolder m_scratch;
    ManualClock m_clock;
    std::unique_ptr<Connection> m_connection = openConnection({m_scratch / "store"}, Access::ReadWrite, m_clock);

    TestTable create() {
        return TestTable::create(*m_connection, QTest::currentTestFunction(), {{"f", {{"VERSIONS", "1000"}}}});
    }

private slots:
    void aRowDeletedAndFilledAgainHoldsTheNewCells() {
        const TestTable table = create();
        table.put("r", "f:old", "x");
        table.change("r", {Change::deleteRow()});
        table.put("r", "f:new", "y");
        QCOMPARE(table.scan(), lines({"r f:new @now y"}));
    }

    void aCounterDeletedStraightAfterItsIncrementsIsGone() {
        const TestTable table = create();
        for (int i = 0; i < 5; ++i) table.change("r", {Change::increment(column("f:n"), 1)});
        table.change("r", {Change::deleteRow()});
        QCOMPARE(table.scan(), "");
    }

    void writesToOtherRowsOrTablesDoNotWait() {
        const TestTable table = create();
        const Timestamp start = m_clock.now();
        table.put("a", "f:q", "x");
        table.put("b", "f:q", "x");
        TestTable::create(*m_connection, "other", {{"f"}}).put("a", "f:q", "x");
        QCOMPARE(m_clock.now(), start);
        table.put("a", "f:q", "x");
        QCOMPARE(m_clock.now(), start + 1);
    }

    void anotherMachinesClockIsGivenAWholeMillisecond() {
        ManualClock ours;
        const auto connection = withOrderedWrites(openConnection({m_scratch / "far"}, Access::ReadWrite, m_clock), ours,
                                                  StampedBy::AnotherClock);
        const TestTable table = TestTable::create(*connection, "t", {{"f"}});
        const Timestamp start = ours.now();
        table.put("a", "f:q", "x");
        ours.advance(1);
        table.put("b", "f:q", "x");
        QCOMPARE(ours.now(), start + 1);
        table.put("a", "f:q", "x");
        QCOMPARE(ours.now(), start + 2);
    }

    void aBatchIsSplitWhereItRepeatsARow() {
        const TestTable table = create();
        std::vector<RowMutation> batch;
        for (const char* row : {"a", "b", "a", "", "b", "c"})
            batch.push_back({row, {Change::put(column("f:q"), std::to_string(batch.size()))}});
        const Timestamp start = m_clock.now();
        const std::vector<RowOutcome> outcomes = m_connection->mutateRows(table.name(), batch, {});
        QCOMPARE(m_clock.now(), start + 1);
        QCOMPARE(outcomes.size(), batch.size());
        for (std::size_t i = 0; i < batch.size(); ++i) QCOMPARE(outcomes[i].error.has_value(), batch[i].row.empty());
        QCOMPARE(table.scan({.maxVersions = 9}),
                 lines({"a f:q @now 2", "a f:q @now 0", "b f:q @now 4", "b f:q @now 1", "c f:q @now 5"}));
    }

    void threadsThatWriteOneCellEachGetTheirOwnMillisecond() {
        const TestTable table = create();
        {
            std::vector<std::jthread> threads(4);
            for (std::jthread& thread : threads) {
                thread = std::jthread([&table] {
                    for (int i = 0; i < 50; ++i) table.put("r", "f:q", "x");
                });
            }
        }
        QCOMPARE(table.cells({.maxVersions = 1000}).size(), 200U);
    }
};

QTEST_GUILESS_MAIN(OrderedWritesTest)
#include "ordered_writes_test.moc"
