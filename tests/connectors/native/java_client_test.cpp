#include "tests/connectors/native/cluster_fixture.h"
#include "tests/support/checks.h"

#include <QTest>

#include <random>

using namespace rowscope;

namespace {

// Random bytes everywhere, empty qualifiers and values, each kind of marker, and the extremes. In scan order.
std::vector<Cell> awkwardCells() {
    std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    const auto bytes = [&random](std::size_t size) {
        Bytes made(size, '\0');
        for (char& byte : made) byte = static_cast<char>(random());
        return made;
    };
    std::map<Bytes, Cell> byRow;
    const auto add = [&byRow](const Cell& cell) { byRow[cell.row] = cell; };
    for (int i = 0; i < 300; ++i) {
        const CellType type = i % 10 < 4 ? static_cast<CellType>(8 + 2 * (i % 10)) : CellType::Put;
        add({bytes(1 + random() % 20),
             {i % 3 == 0 ? "f" : "家族", bytes(isFamilyMarker(type) ? 0 : random() % 5)},
             static_cast<Timestamp>(random() >> (1 + random() % 63)),
             type,
             bytes(type == CellType::Put ? random() % 300 : 0)});
    }
    add({bytes(32'000), {"f", bytes(70'000)}, 0, CellType::Put, bytes(3 * mebibyte)});
    add({"last moment", {"f", ""}, endOfTime - 1, CellType::Put, ""});
    std::vector<Cell> cells;
    cells.reserve(byRow.size());
    for (auto& [row, cell] : byRow) cells.push_back(std::move(cell));
    return cells;
}

QByteArray peerText(const std::vector<Cell>& cells) {
    const auto hex = [](const Bytes& bytes) { return QByteArray::fromStdString(bytes).toHex(); };
    QByteArray text;
    for (const Cell& cell : cells) {
        text += QByteArrayList{hex(cell.row),
                               hex(cell.column.family),
                               hex(cell.column.qualifier),
                               QByteArray::number(qint64{cell.timestamp}),
                               QByteArray::number(static_cast<int>(cell.type)),
                               hex(cell.value)}
                    .join(',') +
                '\n';
    }
    return text;
}

Change changeThatWrites(const Cell& cell) {
    switch (cell.type) {
    case CellType::DeleteVersion: return Change::deleteVersion(cell.column, cell.timestamp);
    case CellType::DeleteFamilyVersion: return Change::deleteFamilyVersion(cell.column.family, cell.timestamp);
    case CellType::DeleteColumn: return Change::deleteColumn(cell.column, cell.timestamp);
    case CellType::DeleteFamily: return Change::deleteFamily(cell.column.family, cell.timestamp);
    default: return Change::put(cell.column, cell.value, cell.timestamp);
    }
}

} // namespace

class JavaClientTest : public QObject {
    Q_OBJECT

    ClusterFixture m_hbase;

    TestTable create() { return m_hbase.create({{"f"}, {"家族"}}, {"U", "\xAA"}); }

    QByteArray java(const char* action, const TestTable& table, const QByteArray& input = {}) {
        return m_hbase.cluster().java({JAVA_PEER, action, QString::fromStdString(table.name().text())}, input);
    }

private slots:
    void javaReadsWhatRowscopeWrote() {
        const TestTable table = create();
        const std::vector<Cell> cells = awkwardCells();
        std::vector<RowMutation> rows;
        rows.reserve(cells.size());
        for (const Cell& cell : cells) rows.push_back({cell.row, {changeThatWrites(cell)}});
        m_hbase.connection().mutateAll(table.name(), rows, {});
        QVERIFY(java("read", table) == peerText(cells));
    }

    void rowscopeReadsWhatJavaWrote() {
        const TestTable table = create();
        const std::vector<Cell> cells = awkwardCells();
        java("write", table, peerText(cells));
        QVERIFY(table.cells({.raw = true}) == cells);
    }

    void anAlterKeepsWhatAnotherClientAddedMeanwhile() {
        const TestTable table = m_hbase.create({{"f"}});
        m_hbase.connection().describe(table.name(), {});
        java("decorate", table);
        table.put("r", "theirs:q", "kept", 1);
        table.alter("f", {{"TTL", "3600"}});
        table.alter("theirs", {{"VERSIONS", "4"}});
        QCOMPARE(java("describe", table), "true 00ff {their.setting=7} them 1 4\n");
        QCOMPARE(table.scan(), lines({"r theirs:q @1 kept"}));
    }
};

QTEST_GUILESS_MAIN(JavaClientTest)
#include "java_client_test.moc"
