#include "app/workspace/design_file.h"
#include "tests/app/studio/design_driver.h"
#include "widgets/design/region_table.h"
#include "widgets/design/split_chart.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

using namespace rowscope;
using namespace std::string_literals;

namespace {

using Method = SplitPlan::Method;

Design hexDesign() {
    Design design = meterDesign("hex(md5(meter + time, 8))");
    design.splits = {.method = Method::Hex, .regions = 4};
    return design;
}

} // namespace

class SplitsPageTest : public QObject {
    Q_OBJECT

    SplitChart& chart() const { return *m_ui->find<SplitChart>(); }
    const SplitPlan& plan() const { return m_ui->design().splits; }

    QStringList column(RegionTable::Column place) const {
        const QAbstractItemModel* model = m_ui->find<RegionTable>()->model();
        QStringList texts;
        for (int line = 0; line < model->rowCount(); ++line) texts += model->index(line, place).data().toString();
        return texts;
    }

    void open(const Design& design) const {
        m_ui->open(design, Command::DesignSplits);
        QAbstractItemModel* model = m_ui->window().findChild<RegionTable*>()->model();
        new QAbstractItemModelTester(model, model);
    }

    void drag(QPoint from, QPoint to) const {
        QTest::mousePress(&chart(), Qt::LeftButton, {}, from);
        for (const QPoint step : {(from + to) / 2, to}) {
            QTest::mouseMove(&chart(), step);
            m_ui->settle();
        }
        QTest::mouseRelease(&chart(), Qt::LeftButton, {}, to);
        m_ui->settle();
    }

    std::optional<DesignDriver> m_ui;

private slots:
    void init() { m_ui.emplace(); }
    void cleanup() { m_ui.reset(); }

    void findsAndFixesUnreachableRegionsWithNoSampleAndNoKey() {
        open({});
        QVERIFY(m_ui->shows("Automatic splits need a sample"));
        m_ui->choose("Method", "Even bytes between two keys");
        QVERIFY(m_ui->shows("need a first and a last key"));
        m_ui->type("Regions", "10");
        m_ui->type("First key", "0000000000000000");
        m_ui->type("Last key", "ffffffffffffffff");
        QCOMPARE(column(RegionTable::Share).count("unreachable"), 0);
        m_ui->choose("Alphabet", "0-9a-f");
        QVERIFY(m_ui->shows("5 regions can never hold a row") &&
                m_ui->shows("You said that text in a key uses only 0-9a-f"));
        QCOMPARE(column(RegionTable::Share).mid(3, 5).count("unreachable"), 5);
        m_ui->type("Key length", "16");
        QCOMPARE(column(RegionTable::Share).first(), "unreachable");
        QVERIFY(designFromJson(designToJson(m_ui->design(), {}), {}).splits == plan());

        m_ui->click("Use hex splits");
        QVERIFY(m_ui->shows("Keys can reach every region"));
        QCOMPARE(column(RegionTable::Start).value(1), "19999999");
        m_ui->run(Command::Undo);
        QVERIFY(m_ui->shows("6 regions can never hold a row"));
        QCOMPARE(m_ui->find<QLineEdit>("Last key")->text(), "ffffffffffffffff");

        m_ui->type("Alphabet", "z-a\n");
        QVERIFY(m_ui->shows("runs backwards"));
    }

    void tellsEmptyRegionsFromUnreachableOnesAndProjectsSizes() {
        Design design = meterDesign("\"m\" + meter + time(time)");
        design.splits = {.method = Method::Listed, .keys = {"a", "mM-000026", "mN"}};
        open(design);
        QCOMPARE(column(RegionTable::Share), (QStringList{"unreachable", "25%", "75%", "empty in the sample"}));
        QCOMPARE(column(RegionTable::Rows), (QStringList{"0", "1,200", "3,600", "0"}));
        QCOMPARE(column(RegionTable::Size), (QStringList{"", "≈ 25 GB", "≈ 75 GB", ""}));
        QVERIFY(m_ui->shows("about 75 GB, far over the region size of 10 GB"));
        m_ui->click("Use sample quantiles");
        QCOMPARE(column(RegionTable::Share), QStringList(4, "25%"));
    }

    void aTimeLedKeyShowsItsTimesAndStaysHot() {
        open(meterDesign("time(time) + meter"));
        QVERIFY(column(RegionTable::Decoded).value(4).startsWith("2026-03-14 12:00"));
        QVERIFY(m_ui->shows("Every region holds rows") && m_ui->shows("Hot:"));
    }

    void aPointWithinATimeStillShowsWhereItStarts() {
        Design design = meterDesign("time(time) + meter");
        design.splits = {.method = Method::Listed, .keys = {Bytes("\0\0\1", 3)}};
        open(design);
        QVERIFY(column(RegionTable::Decoded).value(1).startsWith("2004-11-03 19:53:47"));
    }

    void crowdedPointsOpenInSampleOrder() {
        Design design = meterDesign("id");
        design.sample.origin = GeneratedSource{{{.name = "id", .first = 99'999'000, .pattern = "{:9}"}}, 1001};
        open(design);
        QCOMPARE(m_ui->find<QComboBox>("Axis")->currentText(), "Axis: sample order");
    }

    void bucketsDecideTheCount() {
        open(meterDesign());
        QCOMPARE(column(RegionTable::Start).last(), "\\x07");
        QVERIFY(!m_ui->find<QSpinBox>("Regions")->isEnabled());
    }

    void aDragIsOneStepOfUndo() {
        open(hexDesign());
        const QPoint handle = chart().handleOf("40000000");
        QCOMPARE(chart().tipAt(handle), "Split point 40000000");
        drag(handle, handle + QPoint(2, 0));
        QVERIFY(plan().method == Method::Hex);
        drag(handle, chart().handleOf("b"));
        QCOMPARE(plan().keys, (std::vector<Bytes>{"80000000", "b", "c0000000"}));
        QCOMPARE(column(RegionTable::Start).value(2), "b");
        m_ui->run(Command::Undo);
        QVERIFY(plan() == hexDesign().splits);

        m_ui->choose("Axis", "Axis: sample order");
        const QPoint middle = chart().handleOf("80000000");
        drag(middle, (middle + chart().handleOf("40000000")) / 2);
        QVERIFY(plan().keys.at(1) > "58" && plan().keys.at(1) < "68");
    }

    void pointsAreAddedAndRemovedWithTheMouse() {
        open(hexDesign());
        QTest::mouseDClick(&chart(), Qt::LeftButton, {}, chart().handleOf("2"));
        m_ui->settle();
        QCOMPARE(plan().keys, (std::vector<Bytes>{"2", "40000000", "80000000", "c0000000"}));
        m_ui->click("Remove");
        QCOMPARE(plan().keys.front(), "40000000"s);

        m_ui->click("Add…");
        m_ui->type("Split key", "80000000\n");
        QVERIFY(m_ui->shows("There is a split point at '80000000' already."));
        m_ui->type("Split key", "e\\x00\n");
        QCOMPARE(plan().keys.back(), "e\0"s);

        m_ui->find<RegionTable>()->selectAll();
        m_ui->click("Remove");
        QCOMPARE(column(RegionTable::Share), QStringList{"100%"});
    }

    void pointsAreMovedWithTheKeyboard() {
        open(hexDesign());
        chart().setFocus();
        m_ui->press(Qt::Key_Right);
        m_ui->press(Qt::Key_Right);
        QCOMPARE(m_ui->find<RegionTable>()->selectedLines(), std::vector{2});
        m_ui->press(Qt::Key_Left, Qt::ShiftModifier);
        QVERIFY(plan().keys.at(1) > "7" && plan().keys.at(1) < "80000000");
        m_ui->press(Qt::Key_Return);
        m_ui->type("Split key", "9\n");
        QCOMPARE(plan().keys.at(1), "9"s);
        m_ui->press(Qt::Key_Delete);
        QCOMPARE(plan().keys, (std::vector<Bytes>{"40000000", "c0000000"}));
    }

    void loadsCopiesAndSavesKeys() {
        m_ui->behindItsBack([](Connection& connection) {
            connection.createTable({TableName::parse("old"), {{"f"}}}, {"8", "g", "\x80"}, {});
        });
        open(hexDesign());
        m_ui->click("From a table…");
        m_ui->choose("Table", "old (4 regions)");
        m_ui->click("Load");
        QVERIFY(m_ui->shows("2 regions can never hold a row"));
        m_ui->click("Copy keys");
        QCOMPARE(QApplication::clipboard()->text(), "8\ng\n\\x80\n");
        m_ui->click("Save keys…");
        m_ui->chooseFile(m_ui->path("saved.txt"));

        m_ui->click("Use hex splits");
        m_ui->click("From a file…");
        m_ui->chooseFile(m_ui->writeFile("twice.txt", "a\na\n"));
        QVERIFY(m_ui->shows("given twice") && plan().method == Method::Hex);
        m_ui->click("From a file…");
        m_ui->chooseFile(m_ui->path("saved.txt"));
        QCOMPARE(plan().keys, (std::vector<Bytes>{"8", "g", "\x80"}));
    }

    void showsAsManyRegionsAsATableCanHave() {
        m_ui->open({.splits = {.method = Method::Uniform, .regions = maxRegionsPerTable, .alphabet = "01"}},
                   Command::DesignSplits);
        QCOMPARE(m_ui->find<RegionTable>()->model()->rowCount(), 100'000);
        QVERIFY(m_ui->shows("regions can never hold a row") && !chart().grab().isNull());
        m_ui->click("Split the alphabet evenly");
        QVERIFY(m_ui->shows("Keys can reach every region"));
        QCOMPARE(plan().keys.size(), maxRegionsPerTable - 1);
    }

    void sizingShowsItsWorkingAndHandsTheCountOver() {
        m_ui->open(meterDesign(), Command::DesignSizing);
        QVERIFY(m_ui->shows("The data fits") && m_ui->shows("= 4 × 31 GB × 0.4 / (128 MB × 1)") &&
                m_ui->shows("396 regions"));
        m_ui->type("Families", "2");
        QVERIFY(m_ui->shows("198 regions"));
        m_ui->type("Data, one copy", "4000gb");
        QVERIFY(m_ui->shows("The data outgrows") && m_ui->shows("= 4,000 GB / 10 GB"));
        m_ui->click("Split into 400 regions");
        QCOMPARE(column(RegionTable::Size), QStringList(400, "≈ 10 GB"));
        QVERIFY(m_ui->shows("The method is now “Sample quantiles”"));

        m_ui->run(Command::DesignSizing);
        m_ui->choose("Heap of each", "32 GB");
        m_ui->choose("Region size", "20 GB");
        QVERIFY(m_ui->shows("6 TB"));
        m_ui->run(Command::Undo);
        QCOMPARE(m_ui->find<QComboBox>("Region size")->currentText(), "10 GB");
    }

    void sizingRefusesWhatIsNoSize() {
        m_ui->open({}, Command::DesignSizing);
        m_ui->type("Heap of each", "64\n");
        QVERIFY(m_ui->shows("'64' is not a size"));
        QCOMPARE(m_ui->find<QComboBox>("Heap of each")->currentText(), "31 GB");
        m_ui->type("Flush size", "0 MB");
        QVERIFY(m_ui->shows("The flush size must be at least 1 MB"));
    }
};

QTEST_MAIN(SplitsPageTest)
#include "splits_page_test.moc"
