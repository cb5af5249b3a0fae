#include "engine/model/limits.h"
#include "engine/model/mutation.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;

namespace {

const Column column{"d", "q"};

void validateRow(const Bytes& row, const Change& change) {
    validate(RowMutation{row, {change}});
}

} // namespace

class MutationRulesTest : public QObject {
    Q_OBJECT

private slots:
    void aKeyHasALengthWithinHBasesLimits() {
        validateRowKey(Bytes(maxRowKeyBytes, 'k'));
        VERIFY_REFUSED(validateRowKey(Bytes(maxRowKeyBytes + 1, 'k')), InvalidArgument, "32768 bytes");
        VERIFY_REFUSED(validateRow("", Change::deleteRow()), InvalidArgument, "rowkey is empty");
    }

    void aCellIsCountedWithItsKey() {
        validateCellSize("r", column, maxCellBytes - 27);
        VERIFY_REFUSED(validateCellSize("r", column, maxCellBytes - 26), InvalidArgument, "'d:q' of row 'r'");
    }

    void impossibleChangesAreRefused() {
        VERIFY_REFUSED(validate(RowMutation{"r"}), InvalidArgument, "no changes");
        VERIFY_REFUSED(validateRow("r", Change::put(column, "", -1)), InvalidArgument, "timestamp");
        VERIFY_REFUSED(validateRow("r", Change::deleteRow(endOfTime)), InvalidArgument, "timestamp");
        VERIFY_REFUSED(validateRow("r", {.column = column, .ttlMillis = 0}), InvalidArgument, "TTL");
    }

    void countersAreEightBytesAndWrap() {
        using Limits = std::numeric_limits<std::int64_t>;
        QCOMPARE(counterValue(column, Change::increment(column, -5).value), -5);
        QCOMPARE(addToCounter(Limits::max(), 1), Limits::min());
        VERIFY_REFUSED(counterValue(column, "42"), InvalidArgument, "d:q is not a counter");
    }

    void anOutcomeFollowsItsError() {
        QVERIFY(RowOutcome().outcome() == Outcome::Applied);
        QVERIFY(RowOutcome{Error(ErrorKind::Io, "")}.outcome() == Outcome::Failed);
        QVERIFY(RowOutcome{Error(ErrorKind::OutcomeUnknown, "")}.outcome() == Outcome::Unknown);
    }
};

QTEST_APPLESS_MAIN(MutationRulesTest)
#include "mutation_rules_test.moc"
