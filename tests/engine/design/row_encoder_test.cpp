#include "engine/design/row_encoder.h"
#include "engine/model/byte_text.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;
using namespace std::string_literals;

namespace {

const std::vector<std::string> names{"id", "Qty", "note"};

RowLayout keyed(std::string_view key, std::vector<FieldColumn> columns = {}) {
    return {.key = KeyRecipe::parse(key), .columns = std::move(columns)};
}

std::string stored(const RowLayout& layout, const std::vector<Bytes>& fields) {
    const EncodedRecord record = RowEncoder(layout, names).encode(fields, {"march", 7});
    std::string text = readableBytes(record.key);
    for (const EncodedRecord::Value& cell : record.cells)
        text += fmt::format(" {}={}", cell.column.text(), readableBytes(cell.bytes));
    return text;
}

std::string readBack(std::string_view text, ValueType type, DecimalMark mark = DecimalMark::Unknown) {
    return formatValue(typedValue(text, type, TimeReader(), mark), type).value_or("?");
}

} // namespace

class RowEncoderTest : public QObject {
    Q_OBJECT

private slots:
    void fieldsAreTextUnderTheirNamesUnlessTheLayoutSaysOtherwise() {
        QCOMPARE(stored(keyed("ID"), {"a", "2", ""}), "a d:Qty=2"s);
        QCOMPARE(stored(keyed("id + _line"), {"a", "2", "x"}), "a7 d:id=a d:Qty=2 d:note=x"s);
        const RowLayout mapped =
            keyed("id", {{"qty", Column{"n", "q"}, ValueType::Int16}, {"note"}, {"_file", Column{"d", "f"}}});
        QCOMPARE(stored(mapped, {"a", "2.0", "x"}), R"(a n:q=\x00\x02 d:f=march)"s);
        QVERIFY(RowEncoder(mapped, names).families() == std::vector<Bytes>({"d", "n"}));
    }

    void aQualifierRecipeGoesBeforeEachQualifier() {
        RowLayout wide = keyed("id", {{"note"}, {"Qty", Column{"d", ""}}});
        wide.qualifier = KeyRecipe::parse("note + \"/\"");
        QCOMPARE(stored(wide, {"a", "2", "x"}), "a d:x/=2"s);
        QCOMPARE(stored(wide, {"a", "", "x"}), "a d:x/_="s); // and not over a value that is there
    }

    void aRowExistsThroughOneCell() {
        QCOMPARE(stored(keyed("id"), {"a", "", ""}), "a d:id=a"s);
        QCOMPARE(stored(keyed("id + note", {{"id"}, {"note"}, {"Qty", Column{"n", "q"}}}), {"a", "", "x"}), "ax n:="s);
    }

    void whatCannotBeStoredIsNamed() {
        VERIFY_REFUSED(RowEncoder(keyed("id", {{"note", Column{"d", "Qty"}}}), names), InvalidArgument,
                       "'Qty' and 'note' are both stored in 'd:Qty'");
        VERIFY_REFUSED(stored(keyed("id", {{"Qty", Column{"d", "q"}, ValueType::Int32}}), {"a", "2.5", ""}),
                       InvalidArgument, "The field 'Qty' is stored as int32. '2.5' is not an int32");
        VERIFY_REFUSED(stored(keyed("id"), {"", "2", ""}), InvalidArgument, "The rowkey is empty");
    }

    void numbersAreReadAsPeopleWriteThem() {
        for (const char* text : {"-1234.5", " -1234,5", "-1,234.50", "-1.234,5", "-1 234,500", "-1'234.5", "-1,2345E3"})
            QCOMPARE(readBack(text, ValueType::Double), "-1234.5"s);
        for (const char* text : {"1234567", "+1234567.0", "1234567,00", "1,234,567", "1.234.567"})
            QCOMPARE(readBack(text, ValueType::Int32), "1234567"s);
        QCOMPARE(readBack("\u22127", ValueType::Int16), "-7"s);
        QCOMPARE(readBack("0,132", ValueType::Double), "0.132"s);
        QCOMPARE(readBack("1.234", ValueType::Double), "1.234"s);
        QCOMPARE(readBack("19,90", ValueType::BigDecimal), "19.90"s);
        for (const char* text : {"1,2,3", "12,34.5", "1 23", ",", "-", "1e", "$5"})
            VERIFY_REFUSED(readBack(text, ValueType::Double), InvalidArgument, "is not a double");
    }

    void aNumberThatCouldBeTwoNeedsItsMark() {
        VERIFY_REFUSED(readBack("1,234", ValueType::Double), InvalidArgument, "could be 1.234 or 1234");
        VERIFY_REFUSED(readBack("1.000", ValueType::Int32), InvalidArgument, "(--decimal)");
        QCOMPARE(readBack("1,234", ValueType::Double, DecimalMark::Comma), "1.234"s);
        QCOMPARE(readBack("1,234", ValueType::Int32, DecimalMark::Point), "1234"s);
        QCOMPARE(readBack("1.000", ValueType::Int32, DecimalMark::Comma), "1000"s);
        VERIFY_REFUSED(readBack("1.5", ValueType::Double, DecimalMark::Comma), InvalidArgument, "a decimal comma");
    }

    void everySpellingOfATimeIsAnEpoch() {
        const TimeReader tokyo({"+09:00", DateOrder::DayFirst});
        for (const char* text : {"2026-03-04 09:00", "04/03/2026 9:00", "2026-03-04T00:00:00Z", "1772582400"}) {
            QCOMPARE(typedValue(text, ValueType::EpochMillis, tokyo, {}), toBigEndian<std::int64_t>(1'772'582'400'000));
            QCOMPARE(typedValue(text, ValueType::EpochSeconds, tokyo, {}), toBigEndian<std::int64_t>(1'772'582'400));
        }
        QCOMPARE(typedValue("-5", ValueType::EpochMillis, tokyo, {}), toBigEndian<std::int64_t>(-5));
        VERIFY_REFUSED(readBack("04/03/2026", ValueType::EpochMillis), InvalidArgument, "--date-order");
    }

    void aTypeIsEasyToName() {
        for (const ValueType type : fieldTypes()) QVERIFY(parseFieldType(upperCase(nameOf(type))) == type);
        QVERIFY(parseFieldType("epoch-ms") == ValueType::EpochMillis);
        QVERIFY(parseFieldType("big_decimal") == ValueType::BigDecimal);
        VERIFY_REFUSED(parseFieldType("region"), InvalidArgument, "epoch-s, epoch-ms, JSON.");
    }
};

QTEST_APPLESS_MAIN(RowEncoderTest)
#include "row_encoder_test.moc"
