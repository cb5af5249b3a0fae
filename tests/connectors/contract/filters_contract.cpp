#include "engine/model/filter_conditions.h"
#include "tests/connectors/contract/contract.h"

#include <QTest>

namespace rowscope {

class FiltersContract : public Contract {
    Q_OBJECT

public:
    using Contract::Contract;

private:
    static Scan with(std::string_view filter, Scan scan = {}) {
        scan.filter = Filter::parse(filter);
        return scan;
    }

    // The cases only read, and share these, since a cluster takes seconds to make a table.
    TestTable m_table{connection(), "filters"};
    TestTable m_regions{connection(), "filters_regions"}; // a1 to a3, b1 to b3 and c1 to c3, a region for each letter
    TestTable m_corners{connection(), "filters_corners"}; // a row for each case

    void fillTable() {
        TestTable::create(connection(), "filters", {{"f", {{"VERSIONS", "3"}}}, {"g"}});
        m_table.put("r1", "f:a", "old", 1);
        m_table.put("r1", "f:a", "x", 2);
        m_table.put("r1", "f:b", "Apple", 2);
        m_table.put("r2", "f:b", "it's", 3);
        m_table.flush();
        m_table.put("r3", "f:a", "y", 4);
        m_table.put("r3", "f:ab", "10", 4);
        m_table.put("r3", "g:c", "9", 5);
        m_table.put("s1", "g:c", "x", 6);
    }

    void fillRegions() {
        TestTable::create(connection(), "filters_regions", {{"f"}, {"g"}}, {"b", "c"});
        for (const Bytes row : {"a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3"}) {
            m_regions.change(row, {Change::put(column("f:n"), row.substr(1), 1), Change::put(column("f:o"), "o", 1),
                                   Change::put(column("g:p"), "p", 2)});
        }
    }

    void fillCorners() {
        TestTable::create(connection(), "filters_corners", {{"f", {{"VERSIONS", "2"}}}});
        for (const Timestamp time : {1, 2, 3}) m_corners.put("kept", "f:a", std::to_string(time), time);
        m_corners.put("marked", "f:a", "hidden", 1);
        m_corners.put("marked", "f:z", "hidden", 1);
        m_corners.put("marked", "f:zz", "shown", 5);
        m_corners.change("marked", {Change::deleteFamily("f", 2)});
        m_corners.put("text", "f:binary", "a\xFF\xE6\xA8z", 1);
        m_corners.put("text", "f:lines", "one\ntwo\r\n", 1);
        for (const std::string number : {"-10", "-2.5", "0", "9", "10.5"}) {
            m_corners.change("n" + number, {Change::put(column("f:real"), parseValue(number, ValueType::Double)),
                                            Change::put(column("f:text"), number)});
        }
        m_corners.put(keyAfter("text"), "f:a", "", 1);
        m_corners.put("text", "f:word", "Été", 1);
    }

    // "r1 f:a@2 f:b@2, r2 f:b@3"
    static QString briefly(const std::vector<Cell>& cells) {
        std::string text;
        BytesView row;
        for (const Cell& cell : cells) {
            if (std::exchange(row, cell.row) != cell.row) text += (text.empty() ? "" : ", ") + cell.row;
            text += fmt::format(" {}@{}", cell.column.text(), cell.timestamp);
        }
        return QString::fromStdString(text);
    }

    // Forwards and backwards, and with each cell the end of a page.
    static void verifyResumption(const TestTable& table, Scan scan) {
        for (const bool reversed : {false, true}) {
            scan.reversed = reversed;
            Scan paged = scan;
            paged.pageBytes = 1;
            QCOMPARE(briefly(table.cellsPageByPage(paged)), briefly(table.cells(scan)));
            QVERIFY(table.cells(paged) == table.cells(scan));
        }
    }

private slots:
    void initTestCase() {
        fillTable();
        fillRegions();
        fillCorners();
    }

    void cleanupTestCase() {
        for (const TestTable& table : {m_table, m_regions, m_corners}) drop(table.name());
    }

    void eachFilterPassesItsCells_data() {
        QTest::addColumn<QString>("cells");
        const auto add = [](const char* filter, const char* cells) { QTest::newRow(filter) << cells; };
        add("SingleColumnValueFilter('f', 'a', =, 'binary:x')", "r1 f:a@2 f:b@2, r2 f:b@3, s1 g:c@6");
        add("SingleColumnValueFilter('f', 'a', =, 'binary:x', true, true)", "r1 f:a@2 f:b@2");
        add("SingleColumnValueFilter('f', 'a', =, 'binary:old', true, true)", "");
        add("SingleColumnValueFilter('f', 'a', =, 'binary:old', true, false)", "r1 f:a@2 f:b@2");
        add("SingleColumnValueFilter('g', 'c', =, 'binary:9', true, true)", "r3 f:a@4 f:ab@4 g:c@5");
        add("SingleColumnValueExcludeFilter('f', 'a', !=, 'binary:x', true, true)", "r3 f:ab@4 g:c@5");
        add("ColumnValueFilter('f', 'a', >=, 'binary:x')", "r1 f:a@2, r3 f:a@4");
        add("ValueFilter(=, 'substring:APP')", "r1 f:b@2");
        add("ValueFilter(=, 'binary:it''s')", "r2 f:b@3");
        add("ValueFilter(<, 'binary:9')", "r3 f:ab@4");
        add("ValueFilter(<=, 'binary:9')", "r3 f:ab@4 g:c@5");
        add("ValueFilter(=, 'regexstring:^\\d+$')", "r3 f:ab@4 g:c@5");
        add("ValueFilter(=, 'regexstringnocase:^a')", "r1 f:b@2");
        add("ValueFilter(=, 'binary:old')", "r1 f:a@1");
        add("RowFilter(>, 'binaryprefix:r')", "s1 g:c@6");
        add("QualifierFilter(=, 'binaryprefix:a') AND FamilyFilter(!=, 'binary:g')", "r1 f:a@2, r3 f:a@4 f:ab@4");
        add("PrefixFilter('s')", "s1 g:c@6");
        add("PrefixFilter('r2') OR PrefixFilter('r3')", "r2 f:b@3, r3 f:a@4 f:ab@4 g:c@5");
        add("InclusiveStopFilter('r2')", "r1 f:a@2 f:b@2, r2 f:b@3");
        add("PageFilter(2)", "r1 f:a@2 f:b@2, r2 f:b@3");
        add("PageFilter(0)", "");
        add("FirstKeyOnlyFilter() AND KeyOnlyFilter()", "r1 f:a@2, r2 f:b@3, r3 f:a@4, s1 g:c@6");
        add("ColumnPrefixFilter('ab')", "r3 f:ab@4");
        add("MultipleColumnPrefixFilter('b', 'c')", "r1 f:b@2, r2 f:b@3, r3 g:c@5, s1 g:c@6");
        add("ColumnRangeFilter('a', false, 'b', true)", "r1 f:b@2, r2 f:b@3, r3 f:ab@4");
        add("ColumnPaginationFilter(1, 1)", "r1 f:b@2, r3 f:ab@4");
        add("ColumnCountGetFilter(2)", "r1 f:a@2 f:b@2, r2 f:b@3, r3 f:a@4 f:ab@4");
        add("TimestampsFilter(1, 5)", "r1 f:a@1, r3 g:c@5");
        add("DependentColumnFilter('f', 'a', true)", "r1 f:b@2, r3 f:ab@4");
        add("DependentColumnFilter('g', 'c', false, =, 'binary:9')", "r3 g:c@5");
        add("PrefixFilter('s') OR PrefixFilter('r') AND ValueFilter(=, 'binary:y')", "r3 f:a@4, s1 g:c@6");
        add("(PrefixFilter('s') OR PrefixFilter('r')) AND ValueFilter(=, 'binary:y')", "r3 f:a@4");
        add("SKIP ValueFilter(!=, 'binary:x')", "r2 f:b@3, r3 f:a@4 f:ab@4 g:c@5");
        add("WHILE RowFilter(!=, 'binary:r3')", "r1 f:a@2 f:b@2, r2 f:b@3");
        add("WHILE ValueFilter(!=, 'binary:10')", "r1 f:a@2 f:b@2, r2 f:b@3, r3 f:a@4");
        // The order of an AND matters.
        add("FirstKeyOnlyFilter() AND QualifierFilter(=, 'binary:b')", "r2 f:b@3");
        add("QualifierFilter(=, 'binary:b') AND FirstKeyOnlyFilter()", "r1 f:b@2, r2 f:b@3");
        add("SingleColumnValueFilter('f', 'b', =, 'binary:Apple', true, true) AND PageFilter(1)", "r1 f:a@2 f:b@2");
        add("SingleColumnValueFilter('f', 'ab', =, 'binary:10', true, true) AND PageFilter(1)",
            "r3 f:a@4 f:ab@4 g:c@5");
        add("PageFilter(1) AND SingleColumnValueFilter('f', 'ab', =, 'binary:10', true, true)", "");
    }

    void eachFilterPassesItsCells() {
        const Scan scan = with(QTest::currentDataTag());
        QTEST(briefly(m_table.cells(scan)), "cells");
        verifyResumption(m_table, scan);
        verifyResumption(m_table, with(QTest::currentDataTag(), {.maxVersions = 3}));
    }

    void aColumnThatTheScanLeavesOutCountsAsLacking() {
        const Scan scan = with("SingleColumnValueFilter('f', 'a', =, 'binary:x')", {.columns = parseColumns("g")});
        QCOMPARE(m_table.scan(scan), lines({"r3 g:c @5 9", "s1 g:c @6 x"}));
    }

    // HBase 2.6.4's own PrefixFilter fails the first, and takes the second's short key to lie past the prefix.
    void prefixesWorkWithNamedColumnsAndShortKeys() {
        QCOMPARE(m_table.rows(
                     with("PrefixFilter('r2') OR ValueFilter(=, 'binary:Apple')", {.columns = parseColumns("f:b")})),
                 "r1 r2");
        QCOMPARE(m_corners.rows(with(R"(PrefixFilter('k') OR PrefixFilter('text\x00'))")), R"(kept text\x00)");
    }

    void theScansVersionsCountThoseThatPass() {
        QCOMPARE(
            m_table.scan(with("SingleColumnValueFilter('f', 'a', =, 'binary:old', true, false)", {.maxVersions = 3})),
            lines({"r1 f:a @2 x", "r1 f:a @1 old", "r1 f:b @2 Apple"}));
        QCOMPARE(m_corners.scan(with("ValueFilter(<, 'binary:3')", Scan::ofRow("kept"))), lines({"kept f:a @2 2"}));
        QCOMPARE(m_corners.scan(with("ValueFilter(=, 'binary:1')", Scan::ofRow("kept"))), "");
    }

    void theNewestVersionIsTheNewestInTheTimeRange() {
        QCOMPARE(
            m_table.scan(with("SingleColumnValueFilter('f', 'a', =, 'binary:old', true, true)", {.times = {0, 2}})),
            lines({"r1 f:a @1 old"}));
    }

    void keyOnlyFilterReplacesTheValuesThatItPasses() {
        QCOMPARE(m_table.scan(with("KeyOnlyFilter(true)", {.rowLimit = 1})),
                 lines({R"(r1 f:a @2 \x00\x00\x00\x01)", R"(r1 f:b @2 \x00\x00\x00\x05)"}));
        QCOMPARE(m_table.scan(with("ColumnPrefixFilter('a') AND KeyOnlyFilter() OR ValueFilter(=, 'binary:Apple')",
                                   Scan::ofRow("r1"))),
                 lines({"r1 f:a @2 ", "r1 f:b @2 Apple"}));
    }

    void aGetTakesAFilter() {
        QCOMPARE(m_table.scan(with("ColumnCountGetFilter(2)", Scan::ofRow("r3"))),
                 lines({"r3 f:a @4 y", "r3 f:ab @4 10"}));
        QCOMPARE(m_table.scan(with("PrefixFilter('s')", Scan::ofRow("r3"))), "");
    }

    void markersHideCellsFromAFilterUnlessTheScanIsRaw() {
        Scan scan = with("ColumnPrefixFilter('z')", Scan::ofRow("marked"));
        QCOMPARE(m_corners.scan(scan), lines({"marked f:zz @5 shown"}));
        scan.raw = true;
        QCOMPARE(m_corners.scan(scan), lines({"marked f:z @1 hidden", "marked f:zz @5 shown"}));
        QCOMPARE(m_corners.scan(with("TimestampsFilter(2)", scan)), lines({"marked f: @2 <DeleteFamily>"}));
    }

    void filtersStartAfreshInEachRegion_data() {
        QTest::addColumn<QString>("forwards");
        QTest::addColumn<QString>("backwards");
        QTest::newRow("PageFilter(2)") << "a1 a2 b1 b2 c1 c2" << "c3 c2 b3 b2 a3 a2";
        QTest::newRow("WHILE ValueFilter(!=, 'binary:2')") << "a1 b1 c1" << "c3 b3 a3";
        QTest::newRow("ColumnCountGetFilter(1)") << "a1 b1 c1" << "c3 b3 a3";
        // One that ends before its region has given a row ends the scan.
        QTest::newRow("WHILE RowFilter(!=, 'binary:b1')") << "a1 a2 a3" << "c3 c2 c1 b3 b2 a3 a2 a1";
        QTest::newRow("InclusiveStopFilter('b2')") << "a1 a2 a3 b1 b2" << "c3 c2 c1 b3 b2";
        QTest::newRow("PrefixFilter('a1') OR PrefixFilter('c2')") << "a1 c2" << "c2 a1";
        QTest::newRow("SingleColumnValueFilter('f', 'n', >, 'binary:2', true, true)") << "a3 b3 c3" << "c3 b3 a3";
    }

    void filtersStartAfreshInEachRegion() {
        const char* filter = QTest::currentDataTag();
        QTEST(QString::fromStdString(m_regions.rows(with(filter))), "forwards");
        QTEST(QString::fromStdString(m_regions.rows(with(filter, {.reversed = true}))), "backwards");
        verifyResumption(m_regions, with(filter));
    }

    void aResumedScanEntersItsRegionWhereTheWholeOneDid() {
        QCOMPARE(m_regions.rows(with("PageFilter(2)", {.resumeAfter = ScanPosition{"b1"}})), "b2 c1 c2");
        QCOMPARE(m_regions.rows(with("PageFilter(2)", {.rows = {"b2"}, .resumeAfter = ScanPosition{"b2"}})),
                 "b3 c1 c2");
    }

    void theLimitCountsRowsThatPass() {
        QCOMPARE(m_regions.rows(with("ValueFilter(=, 'binary:2')", {.rowLimit = 2})), "a2 b2");
        QCOMPARE(m_regions.rows(with("PageFilter(2)", {.rowLimit = 2, .resumeAfter = ScanPosition{"a1"}})), "a2 b1");
    }

    void builtConditionsOrderNumbers() {
        using enum ColumnCondition::Test;
        for (const auto& [name, type] :
             {std::pair("f:real", ValueType::Double), std::pair("f:text", ValueType::Text)}) {
            const RowConditions between{{{column(name), Greater, parseValue("-10", type), type},
                                         {column(name), AtMost, parseValue("9", type), type}}};
            Scan scan{.filter = Filter(filterFor(between))};
            QCOMPARE(m_corners.rows(scan), "n-2.5 n0 n9");
            QCOMPARE(m_corners.cells(scan).size(), 6U);
        }
    }

    void textIsSearchedAsJavaDoes_data() {
        QTest::addColumn<QString>("found");
        const auto add = [](const char* comparator, const char* found) { QTest::newRow(comparator) << found; };
        add("substring:ÉTÉ", "word");
        add("substring:.", "");
        add("regexstring:e.t", "lines");
        add("regexstring:two$", "lines");
        add("regexstring:^two", "");
        add("regexstring:^a..z$", "binary");
        add("regexstring:^\\w+$", "");
        add("regexstring:(?U)^\\w+$", "word");
        add("regexstringnocase:ÉTé", "word");
        add("regexstringnocase:ÉTÉ", "");
        add("regexstring:(?iu)ÉTÉ", "word");
        add(R"(regexstring:\u00C9\p{Lower}\xE9)", "word");
        add("regexstring:^\\p{IsLatin}+$", "word");
        add("regexstring:^[a-z&&[^a]]", "lines");
        add("regexstring:^[^a[o]]", "word");
        add("regexstring:^[[:alpha:]]", "binary");
        add("regexstring:\\Q[a&&\\E|^[\\p{Digit}É]", "word");
    }

    void textIsSearchedAsJavaDoes() {
        QStringList found;
        const std::string filter = fmt::format("ValueFilter(=, '{}')", QTest::currentDataTag());
        for (const Cell& cell : m_corners.cells(with(filter, Scan::ofRow("text"))))
            found += QString::fromStdString(cell.column.qualifier);
        QTEST(found.join(' '), "found");
    }
};

std::unique_ptr<Contract> filtersContract(Connection& connection) {
    return std::make_unique<FiltersContract>(connection);
}

} // namespace rowscope

#include "filters_contract.moc"
