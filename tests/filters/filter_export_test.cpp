#include "connectors/connection.h"
#include "connectors/open/open_connection.h"
#include "tests/connectors/support/scratch_folder.h"
#include "tests/connectors/support/test_table.h"

#include <QProcess>
#include <QTest>

using namespace rowscope;

class FilterExportTest : public QObject {
    Q_OBJECT

    struct Finished {
        int exitCode;
        QByteArray out;
        QByteArray err;
    };

    Finished exportWith(const QString& filter, const QStringList& more = {}) const {
        QProcess process;
        process.setEnvironment({"ROWSCOPE_HOME=" + QString::fromStdString(m_folder / "home")});
        process.start(ROWSCOPE_CLI,
                      QStringList{"export", "t", "-c", QString::fromStdString(m_folder / "store"), "--filter", filter} +
                          more);
        process.waitForFinished(-1);
        return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
    }

    ScratchFolder m_folder;

private slots:
    void initTestCase() {
        const auto connection = openConnection({m_folder / "store"}, Access::ReadWrite);
        const TestTable table = TestTable::create(*connection, "t", {{"f", {{"VERSIONS", "2"}}}});
        table.put("a1", "f:q", "old", 1);
        for (const char* row : {"a1", "a2", "b1"}) table.put(row, "f:q", row, 2);
    }

    void theFilterJoinsTheOtherOptions() {
        const Finished exported = exportWith("PrefixFilter('\\x61')", {"--reverse", "--limit", "1"});
        QCOMPARE(exported.out, "rowkey,f:q\na2,a2\n");
        QVERIFY(exported.exitCode == 0 && exported.err.isEmpty());
    }

    void valuesAreStoredOnesAndOlderOnesAreAnnounced() {
        QCOMPARE(exportWith("KeyOnlyFilter(true) AND PageFilter(1)").out, "rowkey,f:q\na1,a1\n");
        const Finished older = exportWith("ValueFilter(=, 'binary:old')");
        QCOMPARE(older.out, "rowkey,f:q\na1,old\n");
        QVERIFY(older.err.contains("older versions"));
    }

    void aBadFilterExportsNothing() {
        const Finished mistaken = exportWith("PrefixFilter(a)");
        QVERIFY(mistaken.exitCode == 2 && mistaken.err.contains("character 14"));
        QCOMPARE(exportWith("").exitCode, 2);
        const Finished unknown = exportWith("SingleColumnValueFilter('g', 'q', =, 'binary:')");
        QVERIFY(unknown.exitCode == 1 && unknown.out.isEmpty() && unknown.err.contains("'g'"));
    }
};

QTEST_GUILESS_MAIN(FilterExportTest)
#include "filter_export_test.moc"
