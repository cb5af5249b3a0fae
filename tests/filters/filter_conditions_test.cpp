#include "engine/model/filter_conditions.h"
#include "tests/engine/support/test_store.h"

#include <cmath>

using namespace rowscope;
using Test = ColumnCondition::Test;

class FilterConditionsTest : public QObject {
    Q_OBJECT

    // Through the text, as the window does it.
    static Scan scanFor(const RowConditions& conditions) {
        return {.filter = Filter::parse(Filter(filterFor(conditions)).text())};
    }

    static bool holds(Test test, double stored, double bound) {
        const std::array answers{
            stored<bound, stored <= bound, stored == bound, stored != bound, stored >= bound, stored> bound};
        return answers.at(static_cast<std::size_t>(test));
    }

    static std::string rowsThatMeet(Test test, double bound, const std::map<std::string, double>& rows) {
        std::string keys;
        for (const auto& [row, stored] : rows) {
            if (holds(test, stored, bound)) keys += (keys.empty() ? "" : " ") + row;
        }
        return keys;
    }

private slots:
    void numbersCompareAsNumbers_data() {
        QTest::addColumn<QString>("numbers");
        QTest::newRow("int16") << "-32768 -256 -1 0 1 255 256 32767";
        QTest::newRow("int64") << "-9000000000000 -2 -1 0 1 128 9000000000000";
        QTest::newRow("float") << "-inf -1e30 -2.5 -1e-40 -0 0 1e-40 0.5 3 inf nan -nan";
        QTest::newRow("double") << "-inf -1e300 -2.5 -1 -0 0 5e-320 0.5 3 inf nan -nan";
        QTest::newRow("text") << "-100 -19.5 -019.50 -9 -.5 -0 0 +0.0 .05 0.5 0.55 0.9 0.99 1 1. 9 9.99 10 10.01 "
                                 "019 99 100 101 +190 999 1000 nan - . 1.2.3 12a";
    }

    void numbersCompareAsNumbers() {
        QFETCH(QString, numbers);
        const ValueType type = valueTypeNamed(QTest::currentDataTag()).value();
        const auto bytesOf = [type](const std::string& text) {
            return type == ValueType::Text || !text.ends_with("nan")
                       ? parseValue(text, type)
                       : (text == "nan" ? '\x7F' : '\xFF') + Bytes(parseValue("0", type).size() - 1, '\xFF');
        };
        TestStore store;
        const TestTable table = store.create({{"f"}, {"g"}});
        std::map<std::string, double> rows;
        for (const QString& number : numbers.split(' ')) {
            const std::string text = number.toStdString();
            rows[text] = parseNumber<double>(text).value_or(NAN);
            table.put(text, "g:n", bytesOf(text));
        }
        table.put("lacking", "g:other", "1");

        for (const auto& [text, bound] : rows) {
            for (const Test test : {Test::Less, Test::AtMost, Test::Is, Test::IsNot, Test::AtLeast, Test::Greater}) {
                if (std::isnan(bound) || (type == ValueType::Text && (test == Test::Is || test == Test::IsNot)))
                    continue;
                QCOMPARE(table.rows(scanFor({{{column("g:n"), test, bytesOf(text), type}}})),
                         rowsThatMeet(test, bound, rows));
            }
        }
    }

    void textStaysTextAndRowsComeWhole() {
        TestStore store;
        const TestTable table = store.create({{"f", {{"VERSIONS", "2"}}}, {"g"}});
        table.put("a", "f:t", R"(It's \x41.*)", 1);
        table.put("a", "g:u", "1", 1);
        table.put("b", "f:t", R"(It's \x41.*)", 1);
        table.put("b", "f:t", "It's Also", 2);
        table.put("c", "g:u", "", 1);
        const ColumnCondition contains{column("f:t"), Test::Contains, R"(IT'S \x41.*)"};
        const ColumnCondition exists{column("g:u"), Test::Exists};
        QCOMPARE(table.scan(scanFor({{contains}})), table.get("a"));
        QCOMPARE(table.rows(scanFor({{{column("f:t"), Test::StartsWith, "It's A"}}})), "b");
        QCOMPARE(table.rows(scanFor({{{column("f:t"), Test::IsNot, "It's Also"}}})), "a");
        QCOMPARE(table.rows(scanFor({{{column("f:t"), Test::Greater, "It's B"}}})), "a");
        QCOMPARE(table.rows(scanFor({{exists, contains}})), "a");
        QCOMPARE(table.scan(scanFor({{contains, exists}, true})), table.get("a") + table.get("c"));
    }

    void whatCannotBeAnsweredRightlyIsRefused() {
        const auto build = [](Test test, const Bytes& value, ValueType type) {
            filterFor({{{column("f:q"), test, value, type}}});
        };
        VERIFY_REFUSED(build(Test::Less, parseValue("1.5", ValueType::BigDecimal), ValueType::BigDecimal),
                       InvalidArgument, "BigDecimal");
        VERIFY_REFUSED(build(Test::Less, "\x7F\xFF\xFF\xFF", ValueType::Float), InvalidArgument, "");
        VERIFY_REFUSED(build(Test::Less, "1", ValueType::Int64), InvalidArgument, "int64");
        VERIFY_REFUSED(build(Test::Contains, "1", ValueType::Int32), InvalidArgument, "no text");
        VERIFY_REFUSED(build(Test::Contains, "\xFF", ValueType::Untyped), InvalidArgument, "UTF-8");
        VERIFY_REFUSED(build(Test::Is, Bytes(40'000, 'a'), ValueType::Text), InvalidArgument, "32 KB");
    }
};

QTEST_GUILESS_MAIN(FilterConditionsTest)
#include "filter_conditions_test.moc"
