#include "tests/app/studio/window_driver.h"
#include "widgets/editors/version_list.h"

#include <QScrollBar>

using namespace rowscope;

namespace {

// 349 of the codes start with 11.
std::string generatedStreets() {
    std::string text = "code,name,province\n";
    for (int number = 0; number < 2000; ++number) {
        const int province = number < 349 ? 11 : 12 + number % 20;
        text += fmt::format("{}{:07},\"第{}街道\",{}\n", province, number, number, province);
    }
    return text;
}

QStringList versionValues(const WindowDriver& user) {
    const auto* list = user.find<VersionList>();
    QStringList values;
    for (int row = 0; row < list->count(); ++row) values += list->item(row)->text().section(' ', -1);
    return values;
}

void scrollToEnd(const WindowDriver& user) {
    QScrollBar* bar = user.grid().verticalScrollBar();
    while (bar->value() < bar->maximum()) {
        bar->setValue(bar->maximum());
        user.settle();
    }
}

} // namespace

class FirstDayTest : public QObject {
    Q_OBJECT

private slots:
    void importEditRestoreCompactAndRestart() {
        WindowDriver user;
        user.click("Import a file…");
        user.type("File path", user.writeFile("streets.csv", generatedStreets()));
        QTRY_VERIFY(user.shows("The key is code"));
        QCOMPARE(user.cell(1, "name"), "第1街道");
        user.click("Import");
        QVERIFY(user.shows("Imported 2,000 rows"));

        user.scan("11");
        scrollToEnd(user);
        QCOMPARE(user.keys().size(), 349);
        QCOMPARE(user.cell(348, "name"), "第348街道");

        user.run(Command::SchemaPage);
        user.type("VERSIONS", "3");
        user.click("Apply");
        user.run(Command::DataPage);
        for (const char* name : {"second", "third"}) {
            user.editCell(0, "name", name);
            user.commit();
        }
        QCOMPARE(versionValues(user), QStringList({"third", "second", "第0街道"}));

        auto* versions = user.find<VersionList>();
        QTest::mouseClick(versions->viewport(), Qt::LeftButton, {}, versions->restoreArea(2).center());
        user.settle();
        user.clickCell(1, "name");
        user.run(Command::DeleteRow);
        QVERIFY(user.shows("1 put, 1 delete"));
        user.click("Commit  Ctrl+S");

        user.click("Flush");
        QVERIFY(user.shows("in 1 store file"));
        user.run(Command::MajorCompaction);
        user.click("Compact");
        QVERIFY(user.shows("Compacted"));

        user.quit();
        user.launch();
        QCOMPARE(user.keys().mid(0, 2), QStringList({"110000000", "110000002"}));
        user.clickCell(0, "name");
        QCOMPARE(versionValues(user), QStringList({"第0街道", "third", "second"}));
        QVERIFY(user.shows("family keeps 3"));
        user.click("Count");
        QVERIFY(user.shows("The scan has 348 rows"));
    }

    void aBadFileWritesNothing() {
        const WindowDriver user;
        user.run(Command::Import);
        user.type("File path", user.writeFile("twice.csv", generatedStreets() + "110000005,again,11\n"));
        user.click("Import");
        QVERIFY(user.shows("7 and 2002"));
        user.click("Cancel");
        QVERIFY(user.studio().connections().front()->listing().tables.empty());
    }

    void theSampleIsOneClickAway() {
        const WindowDriver user;
        user.click("Open the sample");
        QVERIFY(user.shows("Sample (generated)"));
        QVERIFY(user.cell(0, "kwh").toDouble() > 0);
    }
};

QTEST_MAIN(FirstDayTest)
#include "first_day_test.moc"
