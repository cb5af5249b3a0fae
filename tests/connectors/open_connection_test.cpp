#include "connectors/open/open_connection.h"
#include "tests/connectors/support/scratch_folder.h"
#include "tests/connectors/support/test_table.h"
#include "tests/support/checks.h"
#include "tests/support/manual_clock.h"

#include <QCoreApplication>
#include <QTest>

#include <fstream>

using namespace rowscope;
namespace fs = std::filesystem;

class OpenConnectionTest : public QObject {
    Q_OBJECT

    std::optional<ScratchFolder> m_scratch;
    ManualClock m_clock;

    fs::path folder() const { return *m_scratch / "parent" / "store"; }
    std::unique_ptr<Connection> open(Access access = Access::ReadWrite) {
        return openConnection({folder()}, access, m_clock);
    }

private slots:
    void init() { m_scratch.emplace(); }

    void aStoreThatDoesNotExistReadsAsEmptyAndIsNotMade() {
        const auto connection = open();
        QVERIFY(connection->tables({}).empty());
        QVERIFY(connection->namespaces({}) == std::vector<NamespaceSchema>({{"default"}, {"hbase"}}));
        VERIFY_REFUSED(TestTable(*connection, "t").scan(), NotFound, "no table t");
        VERIFY_REFUSED(TestTable(*connection, "t").put("r", "f:q", "x"), NotFound, "no table t");
        VERIFY_REFUSED(TestTable::create(*connection, "t", {}), InvalidArgument, "family");
        VERIFY_REFUSED(TestTable::create(*connection, "nowhere:t", {{"f"}}), NotFound, "nowhere");
        VERIFY_REFUSED(connection->dropNamespace("nowhere", {}), NotFound, "nowhere");
        QVERIFY(!fs::exists(folder().parent_path()));
    }

    void aStoreMadeByAnotherConnectionIsFoundLater() {
        const auto early = open();
        QVERIFY(early->tables({}).empty());
        TestTable::create(*open(), "t", {{"f"}});
        QCOMPARE(early->tables({}).size(), 1U);
    }

    void aFolderWithOtherThingsIsLeftAlone() {
        fs::create_directories(folder());
        std::ofstream(folder() / "notes.txt") << "mine";
        const auto connection = open();
        VERIFY_REFUSED(TestTable::create(*connection, "t", {{"f"}}), InvalidArgument, "notes.txt");
        VERIFY_REFUSED(connection->tables({}), InvalidArgument, "not a Rowscope store");
        QCOMPARE(std::distance(fs::directory_iterator(folder()), {}), 1);

        fs::remove(folder() / "notes.txt");
        TestTable::create(*connection, "t", {{"f"}});
        QCOMPARE(connection->tables({}).size(), 1U);
    }

    void aFileIsNoStore() {
        fs::create_directories(folder().parent_path());
        std::ofstream(folder()) << "mine";
        VERIFY_REFUSED(TestTable::create(*open(), "t", {{"f"}}), Io, folder().string());
    }

    void aSecondOpenerIsToldWhoHasTheStoreAndCanTryAgain() {
        auto first = open();
        TestTable::create(*first, "t", {{"f"}});
        const auto second = open();
        VERIFY_REFUSED(second->tables({}), InUse,
                       fmt::format("open_connection_test (process {})", QCoreApplication::applicationPid()));
        first.reset();
        QCOMPARE(second->tables({}).size(), 1U);
    }

    void allIsAsItWasLeftAfterReopening() {
        auto connection = open();
        connection->createNamespace({"shop", {{"owner", "sales"}}}, {});
        const TestTable table =
            TestTable::create(*connection, "shop:t", {{"f", {{"x", "y"}}}}, {"m"}, {{"team", "web"}});
        table.put("a", "f:q", "flushed", 1);
        table.flush();
        table.put("z", "f:q", "hidden", 1);
        table.change("z", {Change::deleteRow(2)});
        connection->setEnabled(TestTable::create(*connection, "off", {{"f"}}).name(), false, {});
        const TableSchema schema = connection->describe(table.name(), {});

        connection = open();
        QCOMPARE(TestTable(*connection, "shop:t").rawScan(),
                 lines({"a f:q @1 flushed", "z f: @2 <DeleteFamily>", "z f:q @1 hidden"}));
        QVERIFY(connection->describe(schema.name, {}) == schema);
        QCOMPARE(connection->namespaces({}).back().properties.at("owner"), "sales");
        QVERIFY(!connection->tables({}).front().enabled);
    }

    void aCellExpiresWhenTheClockPassesItsTtl() {
        const auto connection = open();
        const TestTable table = TestTable::create(*connection, "t", {{"f", {{"TTL", "10"}}}});
        Change brief = Change::put(column("f:brief"), "x");
        brief.ttlMillis = 500;
        table.change("r", {brief, Change::put(column("f:q"), "x")});
        m_clock.advance(500);
        QCOMPARE(table.scan(), lines({"r f:brief @now x", "r f:q @now x"}));
        m_clock.advance(1);
        QCOMPARE(table.scan(), lines({"r f:q @now x"}));
        m_clock.advance(9499);
        QCOMPARE(table.scan(), lines({"r f:q @now x"}));
        m_clock.advance(1);
        QCOMPARE(table.scan(), "");
    }

    void anAppendKeepsTheCellsTtl() {
        const auto connection = open();
        const TestTable table = TestTable::create(*connection, "t", {{"f"}});
        Change brief = Change::put(column("f:q"), "a");
        brief.ttlMillis = 500;
        table.change("r", {brief});
        m_clock.advance(400);
        table.change("r", {Change::append(column("f:q"), "b")});
        m_clock.advance(500);
        QCOMPARE(table.scan(), lines({"r f:q @now ab"}));
        m_clock.advance(1);
        QCOMPARE(table.scan(), "");
    }

    void aTargetIsAPathAndNeverABareWord() {
        QVERIFY(!Target::parse("store"));
        QCOMPARE(Target::parse("./store/")->text(), (fs::current_path() / "store").string());
    }
};

QTEST_GUILESS_MAIN(OpenConnectionTest)
#include "open_connection_test.moc"
