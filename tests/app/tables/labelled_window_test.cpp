#include "tests/app/studio/window_driver.h"
#include "tests/hbase/test_cluster.h"

#include <QApplication>
#include <QClipboard>

using namespace rowscope;

// On a cluster with visibility labels, where any stored cell may have one.
class LabelledWindowTest : public QObject {
    Q_OBJECT

    bool refused(const QString& what) const {
        return m_user->shows(what + " is refused: the cluster has visibility labels") &&
               !m_user->shows("staged change");
    }

    const TestCluster m_cluster = TestCluster::running();
    const TableName m_table = TableName::parse("labelled_window");
    const std::unique_ptr<Connection> m_other = openConnection({{}, m_cluster.address()}, Access::ReadWrite);
    std::optional<WindowDriver> m_user;

private slots:
    void initTestCase() {
        QTRY_VERIFY_WITH_TIMEOUT(m_other->hasVisibilityLabels({}), 60'000); // the master makes their table late
        m_other->createTable({m_table, {{"f"}}}, {}, {});
        m_other->mutateAll(m_table,
                           {{{"r1", {Change::put({"f", "a"}, "kept")}}, {"r2", {Change::put({"f", "b"}, "v")}}}}, {});
        m_user.emplace();
        m_user->run(Command::NewConnection);
        m_user->type("Target", QString::fromStdString(m_cluster.url()));
        m_user->type("Name", "guarded");
        m_user->click("Connect");
        m_user->press(Qt::Key_K, Qt::ControlModifier);
        m_user->type("Go to a table or run a command", "labelled_window\n");
        m_user->click("Write access");
        m_user->click("Allow writes");
    }

    void cleanupTestCase() {
        m_user.reset();
        m_other->setEnabled(m_table, false, {});
        m_other->dropTable(m_table, {});
    }

    void aRowIsNotDuplicated() {
        m_user->clickCell(0, "a");
        m_user->run(Command::DuplicateRow);
        m_user->type("New rowkey", "r3\n");
        QVERIFY(refused("Duplicating row 'r1'"));
        m_user->click("Cancel");
    }

    void aStoredCellGetsNoNewTimestamp() {
        m_user->clickCell(0, "a");
        m_user->run(Command::SetTimestamp);
        m_user->type("Timestamp", "2030-01-01\n");
        QVERIFY(refused("Writing over f:a of row 'r1'"));
        m_user->click("Cancel");
    }

    void copiedCellsAreNotPastedButOtherTextIs() {
        m_user->clickCell(0, "a");
        m_user->press(Qt::Key_C, Qt::ControlModifier);
        m_user->clickCell(1, "a");
        m_user->press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(refused("Pasting the copied cells"));

        QApplication::clipboard()->setText("from elsewhere");
        m_user->press(Qt::Key_V, Qt::ControlModifier);
        m_user->commit();
        QCOMPARE(m_other->get(m_table, Scan::ofCell("r2", {"f", "a"}), {}).at(0).value, Bytes("from elsewhere"));
    }

    void typingOverAStoredCellIsRefusedAtOnce() {
        m_user->editCell(0, "a", "edited");
        QVERIFY(refused("Writing over f:a of row 'r1'"));
    }
};

QTEST_MAIN(LabelledWindowTest)
#include "labelled_window_test.moc"
