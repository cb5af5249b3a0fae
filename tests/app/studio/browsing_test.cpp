#include "tests/app/studio/window_driver.h"

#include <QListWidget>
#include <QMenu>
#include <QScrollBar>
#include <QToolButton>

using namespace rowscope;

namespace {

std::vector<RowMutation> rowsNamed(std::initializer_list<const char*> keys) {
    std::vector<RowMutation> rows;
    for (const char* key : keys)
        rows.push_back({key,
                        {Change::put({"f", "a"}, "old", 1000), Change::put({"f", "a"}, "new", 2000),
                         Change::put({"g", "b"}, key, 2000)}});
    return rows;
}

} // namespace

class BrowsingTest : public QObject {
    Q_OBJECT

private slots:
    void rowPrefixRangeAndHistory() {
        const WindowDriver user;
        user.createAndOpen(rowsNamed({"007", "7", "70", "8", "9"}));
        user.scan("7");
        QCOMPARE(user.keys(), QStringList({"7", "70"}));
        user.choose("Find rows by", "Row");
        user.scan("007");
        QCOMPARE(user.keys(), QStringList{"007"});
        user.choose("Find rows by", "Range");
        user.type("Stop key", "9");
        user.scan("70");
        QCOMPARE(user.keys(), QStringList({"70", "8"}));
        user.click("Reverse: last row first");
        QCOMPARE(user.keys(), QStringList({"9", "8"}));

        user.run(Command::Back);
        user.run(Command::Back);
        QCOMPARE(user.keys(), QStringList{"007"});
        user.run(Command::Forward);
        QCOMPARE(user.keys(), QStringList({"70", "8"}));
    }

    void goToAKeyAndGetAList() {
        const WindowDriver user;
        user.createAndOpen(rowsNamed({"a", "b", "d", "e"}));
        user.run(Command::GoToKey);
        user.type("Rowkey", "c\n");
        QCOMPARE(user.keys(), QStringList({"d", "e"}));
        user.run(Command::GetKeys);
        user.type("Rowkeys", "e\nmissing\na");
        user.click("Get");
        QCOMPARE(user.keys(), QStringList({"a", "e"}));
        QVERIFY(user.shows("1 key not found: 'missing'"));
    }

    void aSavedScanOutlivesTheWindow() {
        WindowDriver user;
        user.createAndOpen(rowsNamed({"a", "b"}));
        user.scan("b");
        user.run(Command::SaveScan);
        user.type("Name", "R&D\n");
        user.scan("");
        user.quit();
        user.launch();
        QMenu* saved = user.find<QToolButton>("Saved scans")->menu();
        emit saved->aboutToShow();
        QCOMPARE(saved->actions().at(2)->text(), "R&&D");
        saved->actions().at(2)->trigger();
        user.settle();
        QCOMPARE(user.keys(), QStringList{"b"});
    }

    void thePastIsReadOnly() {
        const WindowDriver user;
        user.createAndOpen(rowsNamed({"a"}));
        user.click("Choose times");
        user.type("As of", "1970-01-01 00:00:01\n");
        QCOMPARE(user.cell(0, "a"), "old");
        QVERIFY(!user.grid().model()->index(0, 0).flags().testFlag(Qt::ItemIsEditable));
        for (const Command command : {Command::AddRow, Command::DeleteRow, Command::Paste, Command::DeleteVersion}) {
            QVERIFY(user.studio().commands().whyNot(command).contains("the past is read-only"));
        }
    }

    void thePopupsWorkByKeyboardAndFollowTheTimeStyle() {
        const WindowDriver user;
        user.createAndOpen(rowsNamed({"a"}));
        user.run(Command::TimesLocal);
        user.click("Choose times");
        QVERIFY(user.shows("local time"));
        user.type("As of", "2500");
        user.press(Qt::Key_Tab);
        QTest::keyClicks(user.find<QWidget>("As of")->window()->focusWidget(), "3000");
        user.press(Qt::Key_Return);
        QVERIFY(user.shows("'Not before' is later"));
        user.click("Back to now");

        user.click("Choose columns");
        auto* list = user.find<QListWidget>();
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(1)).center());
        user.press(Qt::Key_Return);
        QCOMPARE(user.grid().model()->columnCount(), 1);
    }

    void theScrollThumbCanBeDragged() {
        const WindowDriver user;
        std::vector<RowMutation> rows(200, {{}, {Change::put({"f", "a"}, "v")}});
        for (std::size_t number = 0; number < rows.size(); ++number) rows[number].row = std::to_string(number);
        user.createAndOpen(rows);
        QScrollBar* bar = user.grid().verticalScrollBar();
        QTest::mousePress(bar, Qt::LeftButton, {}, {6, 14});
        QVERIFY(bar->isSliderDown());
        QTest::mouseMove(bar, {6, bar->height() - 2});
        QTest::mouseRelease(bar, Qt::LeftButton, {}, {6, bar->height() - 2});
        QCOMPARE(bar->value(), bar->maximum());
    }

    void badScansAreRefusedByName() {
        const WindowDriver user;
        user.createAndOpen(rowsNamed({"a"}));
        user.scan("\\x4");
        QVERIFY(user.shows("takes two hex digits"));
        user.choose("Find rows by", "Row");
        user.scan("");
        QVERIFY(user.shows("The rowkey is empty"));
        user.scan("a");
        user.click("Choose columns");
        user.type("Columns", "nope:x\n");
        QVERIFY(user.shows("has no family 'nope'"));
        user.press(Qt::Key_Escape);
        user.click("Scan");
        QCOMPARE(user.keys(), QStringList{"a"});
        user.click("Choose columns");
        user.type("Columns", "g\n");
        QCOMPARE(user.grid().model()->columnCount(), 1);
        user.scan("zzz");
        QVERIFY(user.shows("No rows match"));
    }

    void commandsOnTheScanTakeWhatTheBarShows() {
        const WindowDriver user;
        user.createAndOpen(rowsNamed({"a", "b1", "b2"}));
        user.type("Key", "b");
        user.click("Count");
        QVERIFY(user.shows("The scan has 2 rows (prefix 'b')"));
        user.type("Key", "a");
        user.run(Command::DeleteScannedRows);
        QVERIFY(user.shows("Delete 1 row of t"));
    }

    void copyingAllSaysWhenTheScanHasMore() {
        const WindowDriver user;
        std::vector<RowMutation> rows(600, {{}, {Change::put({"f", "a"}, "v")}});
        for (std::size_t number = 0; number < rows.size(); ++number) rows[number].row = std::to_string(number);
        user.createAndOpen(rows);
        user.press(Qt::Key_A, Qt::ControlModifier);
        user.press(Qt::Key_C, Qt::ControlModifier);
        QVERIFY(user.shows("The scan has more"));
    }

    void theCellListShowsVersions() {
        const WindowDriver user;
        user.createAndOpen(rowsNamed({"a"}));
        user.type("Versions to read", "3\n");
        user.run(Command::CellList);
        QCOMPARE(user.keys().size(), 3);
        QCOMPARE(user.cell(1, "Value"), "old");
        QCOMPARE(user.cell(1, "Timestamp"), "1970-01-01 00:00:01.000 UTC");
        user.run(Command::TimesRaw);
        QCOMPARE(user.cell(1, "Timestamp"), "1000");
    }

    void aMillionColumnsOpenAsAListAPageAtATime() {
        const WindowDriver user;
        RowMutation wide{"wide"};
        for (int number = 0; number < 1'000'000; ++number)
            wide.changes.push_back(Change::put({"f", fmt::format("{:07}", number)}, "v"));
        user.createAndOpen({wide});
        QVERIFY(user.shows("over 500 columns"));
        QVERIFY(user.keys().size() < 1000);
        QScrollBar* bar = user.grid().verticalScrollBar();
        for (int move = 0; move < 4; ++move) {
            bar->setValue(bar->maximum());
            user.settle();
        }
        QCOMPARE(user.cell(1000, "Column"), "f:0001000");
    }

    void sparseRowsTurnIntoAListWhereTheUserIs() {
        const WindowDriver user;
        std::vector<RowMutation> rows;
        rows.reserve(900);
        for (int number = 1000; number < 1900; ++number)
            rows.push_back({std::to_string(number), {Change::put({"f", std::to_string(number)}, "v")}});
        user.createAndOpen(rows);
        QScrollBar* bar = user.grid().verticalScrollBar();
        QString top;
        for (int move = 0; move < 5 && !user.shows("over 500 columns"); ++move) {
            bar->setValue(bar->maximum());
            top = user.keys()[user.grid().rowAt(0)];
            user.settle();
        }
        QCOMPARE(user.cell(0, "Column"), "f:" + top);
    }
};

QTEST_MAIN(BrowsingTest)
#include "browsing_test.moc"
