#include "connectors/open/open_connection.h"
#include "search_model.h"
#include "tests/hbase/test_cluster.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;

class ClusterSearchTest : public QObject {
    Q_OBJECT

private slots:
    void findsWhatTheModelFinds_data() {
        QTest::addColumn<QString>("recipe");
        QTest::newRow("by key") << "salt(4) + pad(host, 8) + revtime(ts) + int32(id)";
        QTest::newRow("by cell") << "bucket(4, host) + time(ts, 1h) + int32(id)";
    }

    // One region starts at a bucket, and another inside one.
    void findsWhatTheModelFinds() {
        QFETCH(const QString, recipe);
        const auto connection = openConnection({.cluster = TestCluster::running().address()}, Access::ReadWrite);
        const TableName name = TableName::parse("searched_by_field");
        connection->createTable({name, {{"f", {{"VERSIONS", "3"}}}, {"g"}}}, {"\1", "\2abc"}, {});
        const auto drop = qScopeGuard([&] {
            connection->setEnabled(name, false, {});
            connection->dropTable(name, {});
        });
        searching::SearchModel model(*connection, name, recipe.toStdString());
        for (int seed = 0; seed < 16; ++seed) QCOMPARE(model.disagreement(seed), std::string());
        QVERIFY(model.rowsFound > 50);
    }
};

QTEST_GUILESS_MAIN(ClusterSearchTest)
#include "cluster_search_test.moc"
