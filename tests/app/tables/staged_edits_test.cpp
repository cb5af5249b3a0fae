#include "app/tables/shell_text.h"
#include "app/tables/staged_edits.h"
#include "tests/support/checks.h"

#include <QTest>

#include <ranges>

using namespace rowscope;
using Step = StagedEdits::Step;

namespace {

const CellRef stored{"r", {"f", "a"}, Fingerprint{5, 1}};
const CellRef absent{"r", {"g", "b"}};

std::string textOf(const StagedEdits& edits) {
    return shellCommands(TableName::parse("t"), edits.rows());
}

} // namespace

class StagedEditsTest : public QObject {
    Q_OBJECT

private slots:
    void undoAndRedoWalkEveryStep() {
        StagedEdits edits;
        std::vector<StagedRows> states{edits.rows()};
        const std::vector<std::function<void(Step&)>> steps{
            [](Step& step) { step.put(stored, "1"); }, [](Step& step) { step.increment(absent, 2); },
            [](Step& step) { step.deleteRow({"r"}); }, [](Step& step) { step.put(stored, "2"); }};
        for (const auto& step : steps) {
            edits.stage(step);
            states.push_back(edits.rows());
        }
        edits.discard();
        QVERIFY(edits.empty());
        for (const StagedRows& state : std::views::reverse(states)) {
            edits.undo();
            QVERIFY(edits.rows() == state);
        }
        QVERIFY(!edits.canUndo());
        for (std::size_t index = 1; index < states.size(); ++index) {
            edits.redo();
            QVERIFY(edits.rows() == states[index]);
        }
    }

    void aStepThatIsRefusedStagesNothing() {
        StagedEdits edits;
        const auto putBoth = [](Step& step) {
            step.put(stored, "fine");
            step.put(absent, Bytes(11 * mebibyte, 'x'));
        };
        VERIFY_REFUSED(edits.stage(putBoth), InvalidArgument, "at most 10 MB");
        VERIFY_REFUSED(edits.stage([](Step& step) { step.addRow(""); }), InvalidArgument, "rowkey is empty");
        VERIFY_REFUSED(edits.stage([](Step& step) { step.put(stored, "x", PutOptions{-1}); }), InvalidArgument,
                       "timestamp");
        QVERIFY(edits.empty());
        QVERIFY(!edits.canUndo());
    }

    void deletingWhatWasOnlyStagedLeavesNothing() {
        StagedEdits edits;
        edits.stage([](Step& step) { step.put(absent, "x"); });
        edits.stage([](Step& step) { step.deleteCell(absent); });
        QVERIFY(edits.empty());
        edits.stage([](Step& step) {
            step.addRow("r");
            step.put(absent, "x");
        });
        edits.stage([](Step& step) { step.deleteRow({"r"}); });
        QVERIFY(edits.empty());
    }

    void aWiderDeleteReplacesWhatItCovers() {
        StagedEdits edits;
        edits.stage([](Step& step) {
            step.put(stored, "1");
            step.put(absent, "2");
            step.deleteFamily({"r"}, "f");
        });
        QCOMPARE(textOf(edits), "deleteall 't', 'r', 'f'\nput 't', 'r', 'g:b', '2'\n");
        edits.stage([](Step& step) { step.deleteRow({"r"}); });
        QCOMPARE(textOf(edits), "deleteall 't', 'r'\n");
        edits.stage([](Step& step) { step.revert("r", stored.column); });
        QVERIFY(edits.empty());
    }

    void incrementsAddUp() {
        StagedEdits edits;
        edits.stage([](Step& step) {
            step.increment(stored, 2);
            step.increment(stored, 3);
            step.put(absent, toBigEndian<std::int64_t>(60));
            step.increment(absent, 5);
        });
        QCOMPARE(textOf(edits), "incr 't', 'r', 'f:a', 5\n"
                                R"(put 't', 'r', 'g:b', "\x00\x00\x00\x00\x00\x00\x00A")"
                                "\n");
    }

    void theFirstSightingGuardsACell() {
        StagedEdits edits;
        edits.stage([](Step& step) { step.put(stored, "1"); });
        edits.stage([](Step& step) { step.put({"r", stored.column, Fingerprint{9, 9}}, "2"); });
        QVERIFY(edits.find("r")->find(stored.column)->seen == stored.seen);
    }
};

QTEST_GUILESS_MAIN(StagedEditsTest)
#include "staged_edits_test.moc"
