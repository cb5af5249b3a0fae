#include "app/studio/core/studio.h"
#include "engine/design/row_encoder.h"
#include "tests/app/studio/design_driver.h"
#include "widgets/schema/cell_diagram.h"
#include "widgets/schema/family_card.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

using namespace rowscope;

namespace {

const TableName table = TableName::parse("t");

// "meter=d:meter kwh=e:k(int32)", for the fields that are stored.
std::string columnsOf(const DesignDriver& user) {
    std::string text;
    for (const FieldColumn& each : columnsOfFields(user.design().layout, *user.opened().sample())) {
        if (!each.column) continue;
        text += fmt::format("{}{}={}", text.empty() ? "" : " ", each.field, each.column->text());
        if (!keepsText(each.type)) text += fmt::format("({})", nameOf(each.type));
    }
    return text;
}

QString textOf(const WindowDriver& user, const QString& name) {
    return user.find<QLabel>(name)->text();
}

bool hasFinding(const WindowDriver& user, const QString& rule) {
    return user.has<QFrame>(rule);
}

} // namespace

class FamiliesAdviceTest : public QObject {
    Q_OBJECT

private slots:
    void fieldsArePlacedTypedAndLeftOut() {
        const DesignDriver user;
        user.open(meterDesign(), Command::DesignFamilies);
        QVERIFY(user.shows("Also in the key"));
        user.choose("Family of meter", "(left out)");
        user.click("Add family");
        user.choose("Family of kwh", "e");
        user.type("Qualifier of kwh", "energy");
        user.click("Use the suggested type for kwh");
        QCOMPARE(columnsOf(user), "time=d:time kwh=e:energy(int32)");
        QVERIFY(user.shows("This cell takes 48 bytes for a value of 4 bytes."));
        QVERIFY(user.find<CellDiagram>()->accessibleDescription().contains("rowkey: 17 bytes"));

        user.choose("Type of time", "int16");
        QVERIFY(user.shows("4,800 values do not fit, such as '2026-03-14"));
        user.run(Command::Undo);
        QVERIFY(!user.shows("do not fit"));
        QCOMPARE(user.find<QComboBox>("Type of time")->currentText(), "text");

        QVERIFY(user.shows("would save 37.5"));
        user.click("Shorten the names");
        QCOMPARE(columnsOf(user), "time=d:t kwh=e:e(int32)");
        QCOMPARE(user.find<QLineEdit>("Qualifier of kwh")->text(), "e");
        QVERIFY(user.shows("The names are short already."));
    }

    void twoFieldsInOneColumnAreExplained() {
        const DesignDriver user;
        user.open(meterDesign(), Command::DesignFamilies);
        user.type("Qualifier of kwh", "time");
        QVERIFY(user.shows("'time' and 'kwh' are both stored in 'd:time'"));
        user.press(Qt::Key_S);
        QVERIFY(!user.shows("both stored"));
        user.run(Command::Undo);
        QCOMPARE(user.find<QLineEdit>("Qualifier of kwh")->text(), "kwh");
    }

    void familiesAreRenamedSetAndRemoved() {
        const DesignDriver user;
        user.open(meterDesign(), Command::DesignFamilies);
        user.click("Remove");
        QVERIFY(user.shows("A table needs a family"));
        user.type("Family name", "measurements");
        user.type("VERSIONS", "300");
        QVERIFY(user.design().families == (std::vector<FamilySchema>{{"measurements", {{"VERSIONS", "300"}}}}));
        QVERIFY(columnsOf(user).starts_with("meter=measurements:meter"));
        QVERIFY(user.shows("Keeps the newest 300 versions"));
        QVERIFY(hasFinding(user, "many-versions") && hasFinding(user, "long-family-name"));
        user.run(Command::Undo);
        QVERIFY(user.shows("Keeps the newest version") && !hasFinding(user, "many-versions"));

        user.click("Add family");
        QCOMPARE(user.window().focusWidget()->accessibleName(), "Family name");
        user.window().focusWidget()->setAccessibleName("New name");
        user.type("New name", "a:");
        QVERIFY(user.shows("'a:'"));
        user.click("Remove");
        QCOMPARE(user.design().families.size(), 1U);
        QCOMPARE(columnsOf(user), "meter=a:meter time=a:time kwh=a:kwh");
    }

    void aShapeIsComparedAndAdopted() {
        const DesignDriver user;
        user.open(meterDesign(), Command::DesignFamilies);
        QVERIFY(textOf(user, "Tall figures").startsWith("4,800 rows · 14,400 cells"));
        QVERIFY(textOf(user, "Wide figures").startsWith("100 rows · 14,400 cells"));
        QVERIFY(textOf(user, "Time-bucketed figures").startsWith("2,400 rows"));
        user.choose("Period of a row", "1d");
        user.click("Use time-bucketed rows");
        QCOMPARE(user.design().layout.key.text(), "bucket(8, meter) + pad(meter, 8) + time(time, 1d)");
        QCOMPARE(user.find<QLineEdit>("Qualifier recipe")->text(), "offset(time, 1d)");
        QCOMPARE(user.find<QPushButton>("Use time-bucketed rows")->text(), "In use");
        user.click("Use wide rows");
        QVERIFY(hasFinding(user, "wide-rows"));

        user.type("Qualifier recipe", "revtime(");
        QVERIFY(user.shows("revtime("));
        user.type("Qualifier recipe", "revtime(time)");
        QCOMPARE(user.design().layout.qualifier->text(), "revtime(time)");
    }

    void splitsAreFixedFromTheAdvice() {
        const DesignDriver user;
        Design design = meterDesign();
        design.splits.method = SplitPlan::Method::Hex;
        user.open(design, Command::DesignFamilies);
        QVERIFY(user.shows("No key can reach 7 of the 8 regions."));
        user.click("Fix the splits");
        QVERIFY(!hasFinding(user, "mismatched-splits"));
    }

    void withoutASampleOrAKeyItSaysWhatIsMissing() {
        const DesignDriver user;
        user.open({}, Command::DesignFamilies);
        QVERIFY(user.shows("No sample yet"));
        user.type("MIN_VERSIONS", "1");
        QVERIFY(hasFinding(user, "min-versions-without-ttl"));
        user.open(meterDesign(""), Command::DesignFamilies);
        QVERIFY(user.shows("Build a rowkey") && user.has<QComboBox>("Family of kwh"));
    }

    void theSchemaPageAdvisesOnThePendingChange() {
        const WindowDriver user;
        user.createAndOpen({{"r", {Change::put({"g", "big"}, Bytes(6 * mebibyte, 'x'))}}});
        user.run(Command::SchemaPage);
        QCOMPARE(textOf(user, "Basis of the advice"), "Advice: 1 finding. Checked against its 1 row.");
        const QList<FamilyCard*> cards = user.window().findChildren<FamilyCard*>();
        QVERIFY(cards[1]->isAncestorOf(user.find<QFrame>("large-cells")));

        user.type("VERSIONS", "500");
        QVERIFY(cards[0]->isAncestorOf(user.find<QFrame>("many-versions")));
        user.click("Add family");
        user.click("Add family");
        QVERIFY(user.shows("The table has 4 families."));
        user.click("Revert");
        QVERIFY(!hasFinding(user, "many-versions") && !hasFinding(user, "many-families"));

        user.write("r", {Change::put({"g", "big"}, "small")});
        user.run(Command::Refresh);
        QVERIFY(user.shows("Advice: no findings."));
    }

    void aSiteFileIsReviewedForTheStatedHardware() {
        const WindowDriver user;
        const QString file =
            user.writeFile("hbase-site.xml", "<configuration><property>"
                                             "<name>hbase.client.pause</name><value>&lt;b&gt;1s</value>"
                                             "</property></configuration>");
        user.run(Command::ReviewSiteFile);
        user.chooseFile(file);
        QVERIFY(user.shows("hbase.client.pause is '<b>1s', which is not a number"));
        QVERIFY(hasFinding(user, "zookeeper-session") && !hasFinding(user, "handler-count"));
        user.type("Cores", "64");
        QVERIFY(user.shows("64 cores times 4 disks suit about 256"));

        user.writeFile("hbase-site.xml", "<project/>");
        user.click("Read again");
        QVERIFY(user.shows("It is not an hbase-site.xml") && !hasFinding(user, "zookeeper-session"));
    }
};

QTEST_MAIN(FamiliesAdviceTest)
#include "families_advice_test.moc"
