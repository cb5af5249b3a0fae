#include "app/tables/cell_block.h"
#include "app/tables/pasted_text.h"
#include "table_fixture.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;
using namespace std::string_literals;

class CellBlockTest : public QObject {
    Q_OBJECT

    const TableName m_table = TableName::parse("t");
    const CopiedBlock m_block{
        {{{{"\0k"s, {"f", "n"}, Fingerprint{5}}, ValueType::Int64, toBigEndian<std::int64_t>(-9'007'199'254'740'993)},
          {{"\0k"s, {"f", "s"}, Fingerprint{6}}, ValueType::Untyped, "=1+1\n\"two\""},
          {{"\0k"s, {"f", "z"}}}}},
        true};

private slots:
    // Defined below, because moc misreads raw strings.
    void tsvCannotRunAsAFormula();
    void jsonKeepsEveryDigit();
    void aCutValueIsReadWholeOrRefused();
    void aPastedBlockKeepsItsShape();
    void aKeyListNamesItsBadLine();
};

void CellBlockTest::tsvCannotRunAsAFormula() {
    QCOMPARE(blockText(m_table, m_block, CopyFormat::Tsv),
             "rowkey\tf:n\tf:s\tf:z\n\\x00k\t-9007199254740993\t\"\\x3D1+1\n\"\"two\"\"\"\t\n");
}

void CellBlockTest::jsonKeepsEveryDigit() {
    QCOMPARE(blockText(m_table, m_block, CopyFormat::Json), R"([
  {"row": "\\x00k", "column": "f:n", "timestamp": 5, "value": -9007199254740993},
  {"row": "\\x00k", "column": "f:s", "timestamp": 6, "value": "=1+1\n\"two\""}
]
)");
}

void CellBlockTest::aCutValueIsReadWholeOrRefused() {
    const TableFixture table;
    const Bytes value(100'000, 'x');
    table.write("r", {Change::put({"f", "a"}, value, 1)});
    const CopiedBlock cut{{{{table.seen("r", {"f", "a"}), ValueType::Untyped, "xx", false}}}};
    CopiedBlock block = cut;
    completeValues(*table.connection, table.name, block, {});
    QCOMPARE(blockText(table.name, block, CopyFormat::Value), value);

    table.write("r", {Change::put({"f", "a"}, "replaced", 1)});
    block = cut;
    VERIFY_REFUSED(completeValues(*table.connection, table.name, block, {}), Conflict, "has changed");
}

void CellBlockTest::aPastedBlockKeepsItsShape() {
    const TextBlock expected{{"a", " b "}, {}, {"", "two\r\nlines \"q\""}};
    for (const std::string ending : {"\n", "\r\n", "\r"}) {
        const std::string text = fmt::format("a\t b {0}{0}\t\"two\r\nlines \"\"q\"\"\"", ending);
        QVERIFY(parsePastedBlock(text) == expected);
        QVERIFY(parsePastedBlock(text + ending) == expected);
    }
    QVERIFY(parsePastedBlock("\"quoted\"") == TextBlock{{"\"quoted\""}});
}

void CellBlockTest::aKeyListNamesItsBadLine() {
    QVERIFY(parseKeyList("007\r\n\n7\r\\x00 a\n") == (std::vector<Bytes>{"007", "7", "\0 a"s}));
    VERIFY_REFUSED(parseKeyList("a\n\nb\\x0"), InvalidArgument, "Line 3");
}

QTEST_GUILESS_MAIN(CellBlockTest)
#include "cell_block_test.moc"
