#include "tests/app/studio/window_driver.h"
#include "widgets/editors/code_editor.h"

#include <QComboBox>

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

} // namespace

class RegionCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void aSplitKeyFindsItsRegion() {
        const WindowDriver user;
        openWithSplits(user, {"g", "p"});
        const QString second = QString::fromStdString(regionsOf(user)[1].id);
        user.run(Command::SplitRegion);
        user.click("Split");
        QVERIFY2(user.hasDialog(), "an empty region has no middle");
        user.type("Split key", "g");
        QCOMPARE(command(user), "# A region starts at 'g' already.");
        user.type("Split key", "k\\xFF");
        QCOMPARE(command(user), "split '" + second + "', \"k\\xFF\" # in 't'");
        user.find<QTableView>("Regions")->selectRow(0);
        QVERIFY(command(user).contains("outside the selected region"));
        user.find<QTableView>("Regions")->selectRow(1);
        user.click("Split");
        QVERIFY(user.shows("The region was split."));
        QCOMPARE(regionsOf(user)[2].startKey, Bytes("k\xFF"));
        QCOMPARE(user.studio().connections().front()->listing().tables.front().regionCount, 4U);
    }

    void aRegionMergesWithTheNext() {
        const WindowDriver user;
        openWithSplits(user, {"g", "p"});
        user.run(Command::MergeRegions);
        user.find<QTableView>("Regions")->selectRow(2);
        user.click("Merge");
        QVERIFY(user.shows("This is the last region"));
        user.find<QTableView>("Regions")->selectRow(1);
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
        QCOMPARE(regionsOf(user)[0].server, third);
        QCOMPARE(serverCount(), 3U);
        user.run(Command::Balance);
        QCOMPARE(user.find<QTableView>("Servers")->model()->rowCount(), 4);
        user.click("Balance");
        QCOMPARE(serverCount(), 4U);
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
        QCOMPARE(current.siblingAtColumn(1).data().toString(), "76543");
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
