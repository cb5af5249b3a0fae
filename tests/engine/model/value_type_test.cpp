#include "awkward_bytes.h"
#include "engine/model/byte_text.h"
#include "engine/model/value_type.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;
using namespace std::string_literals;

namespace {

struct JavaValue {
    ValueType type;
    std::string text;
    std::string hex;
};

// The bytes are those of Bytes.toBytes in HBase 2.6.4; the texts of BigDecimal and of escaped bytes are Java's too.
const std::vector<JavaValue> javaValues{
    {ValueType::Int16, "-1", "FFFF"},
    {ValueType::Int16, "258", "0102"},
    {ValueType::Int16, "-32768", "8000"},
    {ValueType::Int32, "0", "00000000"},
    {ValueType::Int32, "-2", "FFFFFFFE"},
    {ValueType::Int32, "2147483647", "7FFFFFFF"},
    {ValueType::Int64, "9117", "000000000000239D"},
    {ValueType::Int64, "-9223372036854775808", "8000000000000000"},
    {ValueType::Int64, "9223372036854775807", "7FFFFFFFFFFFFFFF"},
    {ValueType::Float, "0.1", "3DCCCCCD"},
    {ValueType::Float, "-0", "80000000"},
    {ValueType::Float, "3.4028235e+38", "7F7FFFFF"},
    {ValueType::Float, "1e-45", "00000001"},
    {ValueType::Float, "NaN", "7FC00000"},
    {ValueType::Float, "-Infinity", "FF800000"},
    {ValueType::Double, "0.412", "3FDA5E353F7CED91"},
    {ValueType::Double, "-0", "8000000000000000"},
    {ValueType::Double, "1.7976931348623157e+308", "7FEFFFFFFFFFFFFF"},
    {ValueType::Double, "5e-324", "0000000000000001"},
    {ValueType::Double, "NaN", "7FF8000000000000"},
    {ValueType::Double, "Infinity", "7FF0000000000000"},
    {ValueType::Boolean, "true", "FF"},
    {ValueType::Boolean, "false", "00"},
    {ValueType::BigDecimal, "0", "0000000000"},
    {ValueType::BigDecimal, "0.00", "0000000200"},
    {ValueType::BigDecimal, "19.99", "0000000207CF"},
    {ValueType::BigDecimal, "19.990", "000000034E16"},
    {ValueType::BigDecimal, "1.28", "000000020080"},
    {ValueType::BigDecimal, "-1.28", "0000000280"},
    {ValueType::BigDecimal, "-129", "00000000FF7F"},
    {ValueType::BigDecimal, "1E+3", "FFFFFFFD01"},
    {ValueType::BigDecimal, "0E+2", "FFFFFFFE00"},
    {ValueType::BigDecimal, "0.000001", "0000000601"},
    {ValueType::BigDecimal, "1E-7", "0000000701"},
    {ValueType::BigDecimal, "-1.50E-9", "0000000BFF6A"},
    {ValueType::BigDecimal, "123456789012345678901234567890.123", "0000000306163E665BEB7CA6A2E1A64244CB"},
    {ValueType::EpochSeconds, "2026-03-14 22:00:03 UTC", "0000000069B5DA63"},
    {ValueType::EpochMillis, "2026-03-14 22:00:03.551 UTC", "0000019CEE5D14DF"},
    {ValueType::EpochMillis, "1969-12-31 23:59:59.999 UTC", "FFFFFFFFFFFFFFFF"},
    {ValueType::Text, "横浜市 😀", "E6A8AAE6B59CE5B88220F09F9880"},
    {ValueType::Json, "[1.0]", "5B312E305D"},
    {ValueType::Escaped, R"(\x00a \x5C~\x7F\xFF)", "0061205C7E7FFF"},
};

bool offers(BytesView value, ValueType type) {
    return std::ranges::count(plausibleTypes(value), type) == 1;
}

} // namespace

class ValueTypeTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithJava() {
        for (const auto& [type, text, hex] : javaValues) {
            QCOMPARE(parseValue(text, type), fromHex(hex));
            QCOMPARE(formatValue(fromHex(hex), type).value_or("does not fit"), text);
        }
    }

    void whatIsShownReadsBackAsTheSameBytes() {
        QVERIFY(rc::check([](std::uint64_t bits, std::int8_t scale) {
            const Bytes number = toBigEndian(bits);
            const Bytes decimal = toBigEndian<std::int32_t>(scale) + number.substr(bits % 8);
            const Bytes time = toBigEndian(static_cast<std::int64_t>(bits) >> 20);
            for (const Bytes& value : {number, number.substr(4), number.substr(6), number.substr(7), decimal, time,
                                       number + *awkwardBytes(), *awkwardBytes()}) {
                for (const ValueType type : allValueTypes()) {
                    if (const auto text = formatValue(value, type)) RC_ASSERT(parseValue(*text, type) == value);
                }
            }
        }));
    }

    void bytesThatTextWouldChangeDoNotFit() {
        QVERIFY(!formatValue("abc", ValueType::Int32));
        QVERIFY(!formatValue("\x01", ValueType::Boolean));
        QVERIFY(!formatValue(fromHex("7FF8000000000001"), ValueType::Double));
        QVERIFY(!formatValue(fromHex("00000002 0001"), ValueType::BigDecimal));
        QVERIFY(!formatValue("a\0"s, ValueType::Text));
        QVERIFY(!formatValue("{", ValueType::Json));
    }

    void textThatIsNoValueIsRefused() {
        VERIFY_REFUSED(parseValue("32768", ValueType::Int16), InvalidArgument, "-32768 to 32767");
        VERIFY_REFUSED(parseValue("1.5", ValueType::Int64), InvalidArgument, "whole number");
        VERIFY_REFUSED(parseValue("1e39", ValueType::Float), InvalidArgument, "not a float");
        VERIFY_REFUSED(parseValue("1,5", ValueType::Double), InvalidArgument, "not a double");
        VERIFY_REFUSED(parseValue("yes", ValueType::Boolean), InvalidArgument, "true or false");
        VERIFY_REFUSED(parseValue("{", ValueType::Json), InvalidArgument, "not JSON");
        for (const char* text : {"", ".", "1.2.3", "1E", "1E9999999999", "--1"})
            VERIFY_REFUSED(parseValue(text, ValueType::BigDecimal), InvalidArgument, "not a BigDecimal");
    }

    void spacesCountOnlyInText() {
        QCOMPARE(parseValue(" 7 ", ValueType::Int16), "\0\7"s);
        QCOMPARE(parseValue(R"( \x41 )", ValueType::Text), R"( \x41 )"s);
    }

    void readingsThatFitAreOffered() {
        const Bytes millis = toBigEndian<std::int64_t>(1'773'525'603'551);
        QVERIFY(offers(millis, ValueType::Int64) && offers(millis, ValueType::EpochMillis));
        QVERIFY(!offers(millis, ValueType::Int32) && !offers(millis, ValueType::EpochSeconds));
        QVERIFY(offers("[1]", ValueType::Json) && !offers("1", ValueType::Json));
        QVERIFY(offers(parseValue("0.4", ValueType::Double), ValueType::Double) && !offers(millis, ValueType::Double));
        QVERIFY(plausibleTypes("").empty());
    }

    void namesIdentifyTypes() {
        for (const ValueType type : allValueTypes()) QVERIFY(valueTypeNamed(nameOf(type)) == type);
        QVERIFY(allValueTypes().back() == ValueType::RegionInfo);
        QVERIFY(!valueTypeNamed("int128"));
    }
};

QTEST_APPLESS_MAIN(ValueTypeTest)
#include "value_type_test.moc"
