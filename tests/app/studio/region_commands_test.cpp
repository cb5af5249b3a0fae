#include "app/studio/regions/region_actions.h"
#include "tests/app/studio/window_driver.h"
#include "widgets/editors/code_editor.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

using namespace rowscope;

namespace {

std::vector<RegionInfo> regionsOf(const WindowDriver& user) {
    std::vector<RegionInfo> regions;
    user.behindItsBack([&](Connection& connection) { regions = connection.regions(TableName::parse("t"), {}, {}); });
    return regions;
}

QString command(const WindowDriver& user) {
    return user.find<CodeEditor>("Shell commands")->text();
}

void openWithSplits(const WindowDriver& user, const std::vector<Bytes>& keys) {
    const TableName table = TableName::parse("t");
    user.behindItsBack([&](Connection& connection) { connection.createTable({table, {{"f"}}}, keys, {}); });
    user.run(Command::RefreshTables);
    emit user.studio().openRequested(user.studio().connections().front().get(), table);
    user.settle();
}

RegionChoice choiceOf(const WindowDriver& user, const std::vector<std::size_t>& lines) {
    const std::vector<RegionInfo> regions = regionsOf(user);
    RegionChoice choice{user.studio().connections().front().get(), TableName::parse("t")};
    for (const std::size_t line : lines) choice.regions.push_back(regions.at(line));
    return choice;
}

template <typename Ask, typename... More>
void ask(const WindowDriver& user, Ask askTo, const RegionChoice& choice, const More&... more) {
    askTo(user.studio(), user.window(), choice, more...);
    user.settle();
}

void writeRows(const WindowDriver& user, std::initializer_list<Bytes> rows) {
    for (const Bytes& row : rows) user.write(row, {Change::put({"f", "q"}, "v")});
}

void pick(const WindowDriver& user, int line) {
    user.find<QTableView>("Regions")->selectRow(line);
    user.settle();
}

bool canClick(const WindowDriver& user, const QString& name) {
    return user.find<QPushButton>(name)->isEnabled();
}

} // namespace

class RegionCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void aSplitKeyFindsItsRegion() {
        const WindowDriver user;
        openWithSplits(user, {"g", "p"});
        const QString second = QString::fromStdString(regionsOf(user)[1].id);
        user.run(Command::SplitRegion);
        QVERIFY(user.shows("No middle of the region") && !canClick(user, "Split"));
        user.type("Split key", "g");
        QVERIFY(user.shows("A region starts at 'g' already."));
        user.type("Split key", "k\\xFF");
        QCOMPARE(command(user), "split '" + second + "', \"k\\xFF\" # in 't'");
        pick(user, 0);
        QVERIFY(user.shows("outside the selected region"));
        pick(user, 1);
        user.click("Split");
        QVERIFY(user.shows("Split at k\\xFF: 2 regions, "));
        QCOMPARE(regionsOf(user)[2].startKey, Bytes("k\xFF"));
        QCOMPARE(user.studio().connections().front()->listing().tables.front().regionCount, 4U);
    }

    void aRegionMergesWithTheNext() {
        const WindowDriver user;
        openWithSplits(user, {"g", "p"});
        user.run(Command::MergeRegions);
        pick(user, 2);
        QVERIFY2(user.shows("g → (end)"), "the last region merges with the one before it");
        pick(user, 0);
        QVERIFY(user.shows("(start) → p"));
        pick(user, 1);
        user.click("Merge");
        QCOMPARE(regionsOf(user).size(), 2U);
        QCOMPARE(regionsOf(user)[1].startKey, Bytes("g"));
    }

    void balancingUndoesAMove() {
        const WindowDriver user;
        openWithSplits(user, {"g", "m", "t"});
        const auto serverCount = [&user] {
            std::set<std::string> servers;
            for (const RegionInfo& region : regionsOf(user)) servers.insert(region.server);
            return servers.size();
        };
        const std::string third = regionsOf(user)[2].server;
        user.run(Command::MoveRegion);
        user.choose("To server", QString::fromStdString(third) + " · 1 region");
        user.click("Move");
        QVERIFY(user.shows("The region (start) → g is now on " + QString::fromStdString(third)));
        QCOMPARE(regionsOf(user)[0].server, third);
        QCOMPARE(serverCount(), 3U);
        user.run(Command::Balance);
        QCOMPARE(user.find<QTableView>("Servers")->model()->rowCount(), 4);
        user.click("Balance");
        QVERIFY(user.shows("The balancer moved 1 region."));
        QCOMPARE(serverCount(), 4U);
        user.run(Command::Balance);
        user.click("Balance");
        QVERIFY(user.shows("nothing needed moving"));
    }

    void rowsInTheMemstoreGiveAMiddle() {
        const WindowDriver user;
        openWithSplits(user, {"g"});
        writeRows(user, {"a", "h", "i", "j", "k", "l"});
        ask(user, askToSplit, choiceOf(user, {1}), std::nullopt);
        QCOMPARE(user.find<QLineEdit>("Split key")->text(), "j");
        QVERIFY(user.shows("g → j\nj → (end)"));
        user.click("Split");
        QCOMPARE(regionsOf(user)[2].startKey, Bytes("j"));
    }

    void aRegionOfManyRowsIsSampled() {
        const WindowDriver user;
        openWithSplits(user, {});
        std::vector<RowMutation> rows(12'000);
        for (std::size_t i = 0; i < rows.size(); ++i)
            rows[i] = {fmt::format("{:05}", i * 8), {Change::put({"f", "q"}, "v")}};
        user.behindItsBack([&](Connection& connection) { connection.mutateAll(TableName::parse("t"), rows, {}); });
        user.run(Command::SplitRegion);
        QVERIFY(std::abs(user.find<QLineEdit>("Split key")->text().toInt() - 48'000) < 12'000);
    }

    void workGoesOnInTheBackground() {
        const WindowDriver user;
        openWithSplits(user, {"g"});
        user.run(Command::MergeRegions);
        QTest::mouseClick(user.find<QPushButton>("Merge"), Qt::LeftButton);
        user.click("Continue in background");
        QVERIFY(!user.hasDialog() && user.shows("Merged 2 regions into 1"));
    }

    void aGivenKeyIsKeptAndBoundsAreDecoded() {
        const WindowDriver user;
        openWithSplits(user, {toBigEndian(1000)});
        const RegionChoice choice = choiceOf(user, {1});
        user.studio().workspace().setKeyRecipe({choice.link->saved().target.text(), choice.table},
                                               KeyRecipe::parse("int32(id)"));
        writeRows(user, {toBigEndian(1001), toBigEndian(1002)});
        ask(user, askToSplit, choice, toBigEndian(5000));
        QVERIFY(user.shows("1000 → 5000"));
        user.click("Split");
        QVERIFY(user.shows("Split at 5000"));
    }

    void aFailureAmongManySaysWhichWereDone() {
        const WindowDriver user;
        openWithSplits(user, {"g", "p"});
        writeRows(user, {"a", "b", "x", "y"});
        ask(user, askToSplit, choiceOf(user, {0, 1, 2}), std::nullopt);
        user.click("Split");
        QVERIFY(user.shows("2 of 3 regions done: (start) → g, p → (end). The region g → p has too few rows"));
        QVERIFY(user.shows("split or merged: 2 regions."));
        QCOMPARE(regionsOf(user).size(), 5U);
    }

    void eachRunOfNeighboursBecomesOne() {
        const WindowDriver user;
        openWithSplits(user, {"b", "c", "d", "e", "f", "g", "h", "i", "j"});
        writeRows(user, {"a", "c1", "e1"});
        ask(user, askToMerge, choiceOf(user, {0, 2}));
        QVERIFY(user.shows("Only neighbours can merge") && !canClick(user, "Merge"));
        user.click("Cancel");
        ask(user, askToMerge, choiceOf(user, {0, 1, 2, 3, 4, 6, 8, 9}));
        QVERIFY(user.shows("7 regions become 2") && user.shows("selected neighbour: 1 region"));
        user.click("Merge");
        QVERIFY(user.shows("Merged 7 regions into 2: (start) → f, i → (end)."));
        QCOMPARE(regionsOf(user).size(), 5U);
        QCOMPARE(user.stored("c1", {"f", "q"}), "v");
    }

    void aTablesRefusalShowsBeforehand() {
        const WindowDriver user;
        openWithSplits(user, {"g"});
        user.behindItsBack([](Connection& connection) {
            connection.alterTable(TableName::parse("t"), {.tableAttributes = {{"MERGE_ENABLED", "false"}}}, {});
        });
        ask(user, askToMerge, choiceOf(user, {0}));
        QVERIFY(user.shows("MERGE_ENABLED") && !canClick(user, "Merge"));
        QVERIFY(!user.has<QPushButton>("Compact it now"));
    }

    void flushAndCompactionTouchOnlyTheChosen() {
        const WindowDriver user;
        openWithSplits(user, {"g", "p"});
        for (const char* outcome : {"0 store files became 2.", "2 store files became 4."}) {
            writeRows(user, {"a", "h", "x"});
            ask(user, askToFlush, choiceOf(user, {0, 2}));
            QCOMPARE(command(user).count("flush '"), 2);
            user.click("Flush");
            QVERIFY(user.shows(QString("Flushed 2 regions: ") + outcome));
        }
        QCOMPARE(regionsOf(user)[1].storeFileCount, 0U);
        user.run(Command::CompactRegions);
        user.click("Compact");
        QVERIFY(user.shows("still 2 store files. A minor compaction needs three"));
        ask(user, askToCompact, choiceOf(user, {2}), CompactionKind::Major);
        QVERIFY(user.shows("destroys for good"));
        user.click("Compact");
        QVERIFY(user.shows("Compacted 1 region: 2 store files became 1."));
        QCOMPARE(regionsOf(user)[0].storeFileCount, 2U);
    }

    void aDropOnAServerTakesOneClickAndLeavesOutReplicas() {
        const WindowDriver user;
        openWithSplits(user, {"g", "m", "t"});
        RegionChoice choice = choiceOf(user, {0, 1, 1, 2});
        choice.regions[2].id.assign(32, 'f');
        const std::string server = choice.regions[0].server;
        ask(user, askToMove, choice, server);
        QVERIFY(user.shows("which then has 3") && user.shows("Left out, as replicas"));
        user.click("Move");
        QVERIFY(user.shows("Moved 2 regions: 3 of the 3 are now on"));
        QCOMPARE(std::ranges::count(regionsOf(user), server, &RegionInfo::server), 3);
    }

    void theMostRegionsThatATableCanHaveAreListed() {
        const WindowDriver user;
        std::vector<Bytes> keys;
        for (int key = 1; key < 100'000; ++key) keys.push_back(fmt::format("{:05}", key));
        openWithSplits(user, keys);
        user.run(Command::SplitRegion);
        user.type("Split key", "765435");
        const QModelIndex current = user.find<QTableView>("Regions")->currentIndex();
        QCOMPARE(current.model()->rowCount(), 100'000);
        QCOMPARE(current.siblingAtColumn(0).data().toString(), "76543");
        user.click("Cancel");
        RegionChoice all = choiceOf(user, {});
        all.regions = regionsOf(user);
        ask(user, askToFlush, all);
        QVERIFY(command(user).endsWith("# and so on, for 99,994 more regions"));
    }

    void readOnlyDisablesThemWithTheReason() {
        const WindowDriver user;
        openWithSplits(user, {"g"});
        user.run(Command::ReadOnly);
        for (const Command each : {Command::SplitRegion, Command::MergeRegions, Command::MoveRegion, Command::Balance})
            QVERIFY(user.studio().commands().whyNot(each).contains("read-only"));
    }
};

QTEST_MAIN(RegionCommandsTest)
#include "region_commands_test.moc"
