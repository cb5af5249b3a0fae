#include "tests/app/studio/window_driver.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QDockWidget>
#include <QPushButton>

#include <condition_variable>

using namespace rowscope;

namespace {

QString textAt(const QTableView& table, int line, int field) {
    return table.model()->index(line, field).data().toString();
}

} // namespace

class ActivityTest : public QObject {
    Q_OBJECT

private slots:
    void changesFromBeforeThePanelWasBuiltAreListedAndCopied() {
        const WindowDriver user;
        user.createAndOpen({{"r", {Change::put({"f", "a"}, "v")}}});
        user.editCell(0, "a", "it's");
        user.commit();
        QVERIFY(!user.window().findChild<QDockWidget*>());
        user.click("Activity");
        user.run(Command::Flush);
        auto* changes = user.find<QTableView>("Changes made");
        QCOMPARE(changes->model()->rowCount(), 4);
        QCOMPARE(textAt(*changes, 2, ChangeLog::ConnectionField), "Local store");
        QCOMPARE(textAt(*changes, 2, ChangeLog::OutcomeField), "applied");
        QCOMPARE(textAt(*changes, 2, ChangeLog::CommandField), "put 't', 'r', 'f:a', 'it\\'s'");
        user.click("Copy all");
        QCOMPARE(QApplication::clipboard()->text().count(" UTC on Local store\n"), 4);
        changes->selectRow(3);
        user.click("Copy selection");
        QCOMPARE(QApplication::clipboard()->text().section('\n', 1), "flush 't'\n");
        QCOMPARE(user.window().minimumSizeHint().expandedTo({1280, 800}), QSize(1280, 800));
        user.click("Close the activity panel");
        QVERIFY(!changes->isVisible());
    }

    void anImportIsOneEntry() {
        const WindowDriver user;
        Bytes csv = "id,text\n";
        for (int row = 0; row < 5000; ++row) csv += fmt::format("{},{}\n", row, Bytes(1000, 'x'));
        user.run(Command::Activity);
        user.run(Command::Import);
        user.type("File path", user.writeFile("big.csv", csv));
        user.click("Import");
        const auto* changes = user.find<QTableView>("Changes made");
        QCOMPARE(changes->model()->rowCount(), 2);
        QVERIFY(textAt(*changes, 1, ChangeLog::CommandField).startsWith("# Rows of 'big' in bulk: 5000 applied"));
    }

    void aRunningJobIsListedAndCanBeStopped() {
        const WindowDriver user;
        user.run(Command::Activity);
        Job job(*user.studio().connections().front(), Job::Length::Long);
        job.setTitle("Long work");
        QString failure;
        job.start(
            [](const Worker& worker) {
                worker.progress(1, 4);
                std::mutex mutex;
                std::unique_lock lock(mutex);
                std::condition_variable_any().wait(lock, worker.stop, [] { return false; });
                throwIfStopped(worker.stop);
            },
            [] {}, [&failure](const Error& error) { failure = error.what(); });
        QTRY_VERIFY(user.shows("Long work") && user.shows("25%"));
        QCOMPARE(user.find<QPushButton>("Activity")->text(), "Long work");
        user.click("Stop");
        QCOMPARE(failure, "Stopped.");
        QVERIFY(!user.shows("Long work"));
    }

    void theLogForgetsTheOldestPastItsLimits() {
        ChangeLog log;
        std::uint64_t id = 0;
        while (id < ChangeLog::maxEntries + 5) log.add({++id, 0, "flush 't'\n"}, "prod", Qt::red);
        QCOMPARE(log.rowCount(), ChangeLog::maxEntries);
        QCOMPARE(log.forgottenCount(), 5U);
        for (int count = 0; count < 5; ++count)
            log.add({++id, 0, std::string(ChangeLog::maxBytes / 4, '#')}, "prod", Qt::red);
        QCOMPARE(log.rowCount(), 4);
        const QAbstractItemModelTester tester(&log);
        log.add({id, 0, "balancer\n"}, "prod", Qt::red);
        QVERIFY(log.rowCount() == 4 && log.script(3).ends_with("\nbalancer\n"));
    }
};

QTEST_MAIN(ActivityTest)
#include "activity_test.moc"
