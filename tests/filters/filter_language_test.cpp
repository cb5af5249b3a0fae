#include "awkward_bytes.h"
#include "engine/model/filter_language.h"
#include "engine/model/filter_parser.h"
#include "engine/model/scan_request.h"
#include "tests/filters/random_filters.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;
using namespace std::string_literals;

class FilterLanguageTest : public QObject {
    Q_OBJECT

    static KeyRange rowsOf(std::string filter) { return ScanRequest{.filter = std::move(filter)}.scans().at(0).rows; }

private slots:
    void blankTextIsNoFilter() {
        QVERIFY(!Filter::parse(" \t\n"));
        QCOMPARE(Filter().text(), "");
    }

    void skipAndWhileBindTightestThenAnd() {
        QCOMPARE(Filter::parse("PageFilter(1) OR SKIP PageFilter(2) AND PageFilter(3)"),
                 Filter::parse("PageFilter(1) OR ((SKIP (PageFilter(2))) AND PageFilter(3))"));
        QVERIFY(Filter::parse("(PageFilter(1) OR PageFilter(2)) AND PageFilter(3)").root().kind == FilterKind::And);
    }

    void argumentsThatAreLeftOutTakeTheirDefaults() {
        QCOMPARE(Filter::parse("SingleColumnValueFilter('f','a',<=,'binary:x')").text(),
                 "SingleColumnValueFilter('f', 'a', <=, 'binary:x', false, true)");
        QCOMPARE(Filter::parse("DependentColumnFilter('f','a')").text(), "DependentColumnFilter('f', 'a', false)");
    }

    void escapesAreBytesExceptInARegularExpression() {
        QCOMPARE(Filter::parse(R"(PrefixFilter('\x00it''s\d\x5Cx41'))").root().texts.at(0), "\0it's\\d\\x41"s);
        QCOMPARE(Filter::parse(R"(RowFilter(=, 'binary:a:\xFF'))").root().comparison->operand, "a:\xFF");
        QCOMPARE(Filter::parse(R"(RowFilter(=, 'regexstring:\x2E\x{263A}'''))").root().comparison->operand,
                 R"(\x2E\x{263A}')");
    }

    void anyBytesSurvivePrinting() {
        QVERIFY(rc::check([] {
            const Bytes bytes = *awkwardBytes() + *rc::gen::element<Bytes>("", "'", "') OR PageFilter(1", "''");
            const Filter filter(FilterNode::columnTest({"f", bytes}, {.operand = bytes}));
            RC_ASSERT(Filter::parse(filter.text()) == filter);
        }));
    }

    void anyTreeSurvivesPrinting() {
        RandomFilters random(1);
        for (int count = 0; count < 1000; ++count) {
            const Filter filter(random.tree(4));
            QVERIFY2(Filter::parse(filter.text()) == filter, filter.text().c_str());
        }
    }

    void damagedTextIsParsedOrRefusedWithAPlaceInsideIt() {
        RandomFilters random(2);
        QVERIFY(rc::check([&] {
            std::string text = filterText(random.tree(2));
            text.replace(*rc::gen::inRange<std::size_t>(0, text.size()), *rc::gen::inRange<std::size_t>(0, 200),
                         *awkwardBytes());
            const auto parsed = parseFilter(text);
            if (const auto* mistake = std::get_if<FilterMistake>(&parsed))
                RC_ASSERT(mistake->offset + mistake->size <= text.size());
        }));
    }

    void aMistakeIsMarkedAndExplained_data() {
        QTest::addColumn<QString>("marked");
        QTest::addColumn<QString>("words");
        QTest::newRow("NoSuchFilter('x')") << "NoSuchFilter" << "no filter";
        QTest::newRow("prefix('x')") << "prefix" << "Did you mean PrefixFilter?";
        QTest::newRow("PrefixFilter('r'") << "" << "ends too soon";
        QTest::newRow("PrefixFilter(") << "" << "PrefixFilter(prefix)";
        QTest::newRow("PrefixFilter('r)") << "'r)" << "never closed";
        QTest::newRow("PrefixFilter(r)") << "r" << "single quotes";
        QTest::newRow("PrefixFilter('\\x4')") << "'\\x4'" << "two hex digits";
        QTest::newRow("PrefixFilter('a', 'b')") << "'b'" << "Too many";
        QTest::newRow("PageFilter(-1)") << "-1" << "from 0 to";
        QTest::newRow("ColumnCountGetFilter(2147483648)") << "2147483648" << "2147483647";
        QTest::newRow("KeyOnlyFilter(yes)") << "yes" << "true or false";
        QTest::newRow("KeyOnlyFilter() and PageFilter(1)") << "and" << "capitals";
        QTest::newRow("KeyOnlyFilter() AND") << "" << "expected a filter";
        QTest::newRow("KeyOnlyFilter())") << ")" << "closes nothing";
        QTest::newRow("(KeyOnlyFilter()") << "" << "or )";
        QTest::newRow("ValueFilter(==, 'binary:a')") << "==" << "operator";
        QTest::newRow("ValueFilter(=, 'x')") << "'x'" << "comparator";
        QTest::newRow("ValueFilter(>, 'substring:a')") << "'substring:a'" << "only with = and !=";
        QTest::newRow("ValueFilter(=, 'substring:\\xFF')") << "'substring:\\xFF'" << "UTF-8";
        QTest::newRow("ValueFilter(=, 'regexstring:(a')") << "'regexstring:(a'" << "parenthesis";
        QTest::newRow("ValueFilter(=, 'regexstring:[a[b]')") << "'regexstring:[a[b]'" << "regular expression";
        QTest::newRow("MultipleColumnPrefixFilter('a', 'a')") << "'a'" << "twice";
        QTest::newRow("SingleColumnValueFilter('f', 'a', =, 'binary:', true)") << ")" << "latestVersionOnly is missing";
    }

    void aMistakeIsMarkedAndExplained() {
        const std::string text = QTest::currentDataTag();
        const auto mistake = std::get<FilterMistake>(parseFilter(text));
        QTEST(QString::fromStdString(text.substr(mistake.offset, mistake.size)), "marked");
        QFETCH(QString, words);
        QVERIFY2(QString::fromStdString(mistake.message).contains(words), mistake.message.c_str());
    }

    void thePlaceIsCountedInCharacters() {
        VERIFY_REFUSED(Filter::parse("PrefixFilter('横') x"), InvalidArgument, "character 19");
    }

    void nestingIsBounded() {
        const auto nested = [](std::size_t depth) {
            return std::string(depth, '(') + "PageFilter(1)" + std::string(depth, ')');
        };
        QCOMPARE(Filter::parse(nested(maxFilterDepth)).text(), "PageFilter(1)");
        VERIFY_REFUSED(Filter::parse(nested(100'000)), InvalidArgument, "at most 32 deep");
    }

    void aPrefixFilterBoundsTheScanWhereThatCannotChangeTheResult() {
        QCOMPARE(rowsOf("PrefixFilter('r')"), KeyRange::ofPrefix("r"));
        QCOMPARE(rowsOf("PageFilter(1) AND (PrefixFilter('r1') AND PrefixFilter('r'))"), KeyRange::ofPrefix("r1"));
        QCOMPARE(rowsOf("PrefixFilter('r') OR PrefixFilter('t')"), (KeyRange{"r", "u"}));
        QCOMPARE(rowsOf("PrefixFilter('r') OR KeyOnlyFilter()"), KeyRange());
        QCOMPARE(rowsOf("WHILE RowFilter(!=, 'binary:a') AND PrefixFilter('r')"), KeyRange());
    }

    void fewFiltersRememberRows() {
        QVERIFY(
            !Filter::parse("PrefixFilter('a') OR InclusiveStopFilter('b') OR SKIP KeyOnlyFilter()").remembersRows());
        for (const char* text :
             {"PageFilter(1)", "WHILE KeyOnlyFilter()", "KeyOnlyFilter() AND ColumnCountGetFilter(1)"})
            QVERIFY(Filter::parse(text).remembersRows());
    }
};

QTEST_GUILESS_MAIN(FilterLanguageTest)
#include "filter_language_test.moc"
