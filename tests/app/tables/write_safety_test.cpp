#include "app/tables/commit.h"
#include "app/tables/scan_rows.h"
#include "table_fixture.h"
#include "tests/connectors/support/faulty_connection.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;
using Step = StagedEdits::Step;
using Fault = FaultyConnection::Fault;

namespace {

const Column a{"f", "a"};
const Column b{"g", "b"};
constexpr std::int64_t hour = 3'600'000;

// A client of a store that has a clock of its own, and can fail as a cluster does.
struct Client : TableFixture {
    FaultyConnection* link = nullptr;
    ManualClock ownClock;
    StagedEdits edits;
    CommitReport report;

    explicit Client(std::int64_t millisAhead = 0) {
        auto faulty = std::make_unique<FaultyConnection>(std::move(connection));
        link = faulty.get();
        connection = std::move(faulty);
        ownClock.advance(millisAhead);
        write("r", {Change::put(a, "old a"), Change::put(b, "old b")});
    }

    // What the report has to say, or nothing if all went well.
    std::string commitNow(const std::function<void(Step&)>& fill = [](Step&) {}) {
        edits.stage(fill);
        report = commit(*connection, name, edits.rows(), ownClock, {}, {});
        settle(edits, report);
        if (!report.refused.empty()) return report.refused.front().error.what();
        return report.unseen.empty() ? "" : report.unseen.front();
    }

    std::string insist() {
        const CommitReport::Refusal refusal = report.refused.at(0);
        return commitNow([&](Step& step) { step.acceptChanges(refusal.row, refusal.overwriting.value()); });
    }

    std::string refill() {
        return commitNow([this](Step& step) {
            step.deleteRow(line("r"));
            step.put(seen("r", a), "new");
        });
    }

    std::size_t versions(const Bytes& row) const {
        return connection->get(name, {.rows = KeyRange::ofRow(row), .maxVersions = 3}, {}).size();
    }

    RowCount count() const { return countRows(*connection, name, {}, {}, {}); }
    DeletedRows deleteAll(const RowCount& counted) const { return deleteRows(*connection, name, {}, counted, {}, {}); }
};

} // namespace

#define VERIFY_MENTIONS(expression, words)                                                                             \
    do {                                                                                                               \
        const std::string said = (expression);                                                                         \
        QVERIFY2(said.find(words) != std::string::npos, said.c_str());                                                 \
    } while (false)

class WriteSafetyTest : public QObject {
    Q_OBJECT

private slots:
    void aRefillHoldsWhateverTheClientsClockSays() {
        for (const std::int64_t skew : {-hour, std::int64_t{-1}, std::int64_t{0}, std::int64_t{5}, hour}) {
            Client client(skew);
            // More versions than the family keeps, so that deleting only those that show would uncover others.
            for (int i = 0; i < 5; ++i) client.write("r", {Change::put(a, "recent"), Change::put(b, "recent")});
            QCOMPARE(client.refill(), "");
            QCOMPARE(client.text("r"), "f:a=new");
            QCOMPARE(client.versions("r"), 1U);
            QCOMPARE(client.seen("r", a).seen->timestamp, client.clock.now());

            client.write("r", {Change::put(a, "theirs"), Change::put(b, "theirs")});
            QCOMPARE(client.text("r"), "f:a=theirs g:b=theirs");
        }
    }

    void aRefillOverACellOfTheFutureHidesNoLaterWrite() {
        Client client;
        client.write("r", {Change::put(a, "future", client.clock.now() + hour)});
        QCOMPARE(client.refill(), "");
        QCOMPARE(client.text("r"), "f:a=new");
        client.write("r", {Change::put(b, "theirs")});
        QCOMPARE(client.text("r"), "f:a=new g:b=theirs");
    }

    void aRefillOfOneCellLeavesTheRestOfItsFamily() {
        Client client(-hour);
        client.write("r", {Change::put({"f", "other"}, "kept")});
        QCOMPARE(client.commitNow([&](Step& step) {
            step.deleteCell(client.seen("r", a));
            step.put(client.seen("r", a), "new");
        }),
                 "");
        QCOMPARE(client.text("r"), "f:a=new f:other=kept g:b=old b");
        QCOMPARE(client.versions("r"), 3U);
    }

    void aMassDeleteGoesByTheCellsAndTheServersClock() {
        Client client;
        client.write("future", {Change::put(a, "v", client.clock.now() + hour)});
        client.write("s", {Change::put(a, "v")});
        const RowCount count = client.count();
        client.write("s", {Change::put(b, "after the count")});
        const DeletedRows deleted = client.deleteAll(count);
        QCOMPARE(deleted.spared, 1U);
        QCOMPARE(client.text("r"), "");
        QCOMPARE(client.text("s"), "f:a=v g:b=after the count");
        client.write("r", {Change::put(a, "theirs")});
        QCOMPARE(client.text("r"), "f:a=theirs");
    }

    void knownTimesStayBoundedAndMissNone() {
        KnownTimes times;
        for (Timestamp i = 0; i < 30'000; ++i) times.add(2 * (i * 7919 % 30'000));
        for (Timestamp time = 0; time < 60'000; time += 2) QVERIFY(times.mayInclude(time));
        QVERIFY(times.mayInclude(1));
        QVERIFY(!times.mayInclude(59'001));
        QVERIFY(!times.mayInclude(60'000));
    }

    void aPutInDoubtIsWrittenOnceWhicheverWayItWent() {
        for (const Fault fault : {Fault::RequestLost, Fault::ReplyLost}) {
            Client client;
            client.link->faults = {{"new", fault}, {"r", fault}};
            QCOMPARE(client.commitNow([&](Step& step) {
                step.addRow("new");
                step.put({"new", a}, "mine");
                step.put(client.seen("r", a), "mine");
            }),
                     "Row 'new' may or may not have been written. No reply came.");
            QCOMPARE(client.report.refused.at(0).error.kind(), ErrorKind::OutcomeUnknown);
            QVERIFY(!client.edits.canUndo());
            VERIFY_MENTIONS(client.commitNow(), "Row 'r' may or may not");
            QCOMPARE(client.commitNow(), "");
            QVERIFY(client.edits.empty());
            QCOMPARE(client.versions("new"), 1U);
            QCOMPARE(client.versions("r"), 3U);
            QCOMPARE(client.text("r"), "f:a=mine g:b=old b");
        }
    }

    void aDeleteInDoubtIsFinishedByTheNextCommit() {
        for (const Fault fault : {Fault::RequestLost, Fault::ReplyLost}) {
            Client client;
            client.link->faults = {{"r", fault}};
            VERIFY_MENTIONS(
                client.commitNow([&](Step& step) { step.deleteVersion("r", a, client.seen("r", a).seen->timestamp); }),
                "may or may not");
            QCOMPARE(client.commitNow(), "");
            QCOMPARE(client.text("r"), "g:b=old b");

            client.link->faults = {{"r", fault}};
            VERIFY_MENTIONS(client.refill(), "may or may not");
            QCOMPARE(client.commitNow(), "");
            QCOMPARE(client.text("r"), "f:a=new");
        }
    }

    void anIncrementInDoubtIsSentAgainOnlyIfTheUserInsists() {
        Client client;
        client.write("n", {Change::increment(a, 40)});
        client.link->faults = {{"n", Fault::ReplyLost}};
        VERIFY_MENTIONS(client.commitNow([&](Step& step) { step.increment(client.seen("n", a), 2); }), "f:a held 40.");
        client.edits.discard();
        client.edits.undo();
        for (int again = 0; again < 2; ++again)
            VERIFY_MENTIONS(client.commitNow(), "f:a now holds 42. It was not sent again");
        QCOMPARE(client.insist(), "");
        QCOMPARE(client.line("n").cells.at(0).preview, toBigEndian<std::int64_t>(44));
    }

    void anUnguardedDeleteInDoubtDoesNotTakeWhatWasWrittenSince() {
        Client client;
        client.link->faults = {{"r", Fault::ReplyLost}};
        VERIFY_MENTIONS(client.commitNow([](Step& step) { step.deleteRow({"r"}); }), "may or may not");
        client.write("r", {Change::put(a, "theirs")});
        VERIFY_MENTIONS(client.commitNow(), "It was not sent again");
        QCOMPARE(client.text("r"), "f:a=theirs");
    }

    void aConflictAfterADoubtSaysThatItMayBeOnesOwnChange() {
        Client client;
        client.link->faults = {{"r", Fault::ReplyLost}};
        const CellRef cell = client.seen("r", a);
        VERIFY_MENTIONS(client.commitNow([&](Step& step) { step.put(cell, "first"); }), "may or may not");
        VERIFY_MENTIONS(client.commitNow([&](Step& step) { step.put(cell, "second"); }),
                        "'first'. That may be your own change");
        QCOMPARE(client.insist(), "");
        QCOMPARE(client.text("r"), "f:a=second g:b=old b");
    }

    void aRowThatNeverReachedItsServerIsNotInDoubt() {
        Client client;
        client.link->faults = {{"n", Fault::ServerDown}};
        QCOMPARE(client.commitNow([](Step& step) { step.increment({"n", a}, 2); }),
                 "Row 'n' was not written by this commit. The server is down.");
        QCOMPARE(client.commitNow(), "");
        QCOMPARE(client.line("n").cells.at(0).preview, toBigEndian<std::int64_t>(2));
    }

    void aMassDeleteNamesTheRowsOfUnknownFate() {
        Client client;
        for (const char* row : {"s", "t", "u"}) client.write(row, {Change::put(a, "v")});
        client.link->faults = {{"r", Fault::ServerDown}, {"s", Fault::RequestLost}, {"t", Fault::ReplyLost}};
        VERIFY_REFUSED(
            client.deleteAll(client.count()), OutcomeUnknown,
            "No reply came. Rows 's', 't' may or may not have been deleted. Row 'r' could not be deleted. At least 1 ");
        QCOMPARE(client.text("s"), "f:a=v");
    }

    void whereThereAreLabelsNoCellIsWrittenOver() {
        const std::vector<std::function<void(Step&, const Client&)>> overwrites{
            [](Step& step, const Client& client) { step.put(client.seen("r", a), "x"); },
            [](Step& step, const Client& client) { step.increment(client.seen("n", a), 1); },
            [](Step& step, const Client&) { step.increment({"n", a}, 1); },
            [](Step& step, const Client&) {
                step.deleteRow({"r"});
                step.put({"r", a}, "x");
            }};
        for (const auto& overwrite : overwrites) {
            Client client;
            client.write("n", {Change::increment(a, 1)});
            client.link->labelled = true;
            VERIFY_MENTIONS(client.commitNow([&](Step& step) {
                overwrite(step, client);
                step.put({"s", a}, "typed");
            }),
                            "visibility labels");
            QCOMPARE(client.versions("n") + client.versions("r"), 3U);
            QCOMPARE(client.text("r"), "f:a=old a g:b=old b");
            QCOMPARE(client.text("s"), "f:a=typed");
        }
    }

    void aStageThatKnowsOfLabelsRefusesAtOnce() {
        Client client;
        client.link->labelled = true;
        client.edits.setHasVisibilityLabels(true);
        const CellRef cell = client.seen("r", a);
        VERIFY_REFUSED(client.edits.stage([&](Step& step) { step.put(cell, "x"); }), Unsupported, "f:a of row 'r'");
        VERIFY_REFUSED(client.edits.stage([&](Step& step) { step.increment(cell, 1); }), Unsupported, "labels");
        QCOMPARE(client.commitNow([&](Step& step) {
            step.deleteCell(cell);
            step.put({"r", {"f", "new"}}, "typed");
        }),
                 "");
        QCOMPARE(client.text("r"), "f:new=typed g:b=old b");
    }
};

QTEST_GUILESS_MAIN(WriteSafetyTest)
#include "write_safety_test.moc"
