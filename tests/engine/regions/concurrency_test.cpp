#include "tests/engine/support/test_store.h"

#include <future>

using namespace rowscope;

namespace {

// Repeats some work on its own thread, until it is told to finish or the work finds fault.
class Repeater {
public:
    // `work` returns what is wrong, or nothing.
    explicit Repeater(std::function<std::string()> work)
        : m_fault(std::async(std::launch::async, [this, round = std::move(work)] {
              std::string fault = round();
              while (fault.empty() && !m_finish) fault = round();
              return fault;
          })) {}
    ~Repeater() { m_finish = true; }

    std::string finish() {
        m_finish = true;
        return m_fault.get();
    }

private:
    std::atomic<bool> m_finish = false;
    std::future<std::string> m_fault;
};

constexpr int rowCount = 20;
constexpr std::array columnNames{"f:a", "f:b", "g:a", "g:b"};

RowMutation wholeRow(int row, int generation) {
    RowMutation mutation{rowKey(row)};
    for (const char* name : columnNames)
        mutation.changes.push_back(Change::put(column(name), rowKey(generation) + Bytes(100, '.'), generation));
    return mutation;
}

// Every row must be there, and have all of its cells from one write that is no older than `acknowledged`.
std::string faultIn(const std::vector<Cell>& cells, int acknowledged) {
    if (cells.size() != rowCount * columnNames.size()) return fmt::format("{} cells", cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Cell& first = cells[i - i % columnNames.size()];
        if (cells[i].row != first.row || cells[i].value != first.value) return "half of row " + first.row;
        if (cells[i].timestamp < acknowledged) return "a stale row " + first.row;
    }
    return {};
}

// Splits at the row, or merges there if it is split already. Others may get there first.
void reshapeAt(const TestTable& table, const Bytes& row) {
    try {
        if (table.regionOf(row).startKey == row)
            table.mergeAt(row);
        else
            table.split(row);
        table.move(row, "virtual-3");
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::NotFound && error.kind() != ErrorKind::InvalidArgument) throw;
    }
}

std::string faultIn(const std::vector<RegionInfo>& regions) {
    Bytes end;
    for (const RegionInfo& region : regions) {
        if (region.startKey != std::exchange(end, region.endKey)) return "a gap or an overlap at " + region.startKey;
    }
    return end;
}

} // namespace

class ConcurrencyTest : public QObject {
    Q_OBJECT

    static std::size_t countRest(Scanner& scanner) {
        std::size_t count = 0;
        for (bool more = true; more;) {
            const ScanPage page = scanner.next({});
            count += page.cells.size();
            more = page.resumeAfter.has_value();
        }
        return count;
    }

private slots:
    void readersNeverSeeHalfARowWhateverElseGoesOn() {
        TestStore store;
        store.options.housekeeping = Housekeeping::Background;
        store.options.memstoreBudget = store.options.logBudget = 100 * kibibyte;
        store.options.blockCacheBytes = 10 * kibibyte;
        store.options.maxOpenFiles = 2;
        const TestTable table = store.create({{"f", {{"BLOCKSIZE", "500"}}}, {"g", {{"COMPRESSION", "GZ"}}}},
                                             {rowKey(7)}, {{"MAX_FILESIZE", "2000"}});
        Connection& connection = store.connection();
        std::atomic<int> acknowledged = 0;
        const auto write = [&](int generation) {
            for (int row = 0; row < rowCount; row += 2)
                connection.mutateAll(table.name(), std::array{wholeRow(row, generation), wholeRow(row + 1, generation)},
                                     {});
            acknowledged = generation;
        };
        const auto read = [&](bool reversed) {
            const int before = acknowledged;
            return faultIn(table.cells({.reversed = reversed, .pageBytes = 300}), before);
        };
        write(1);

        int turn = 0;
        const auto rewrite = [&] {
            table.flush();
            table.majorCompact();
            return faultIn(table.regions());
        };
        const auto reshape = [&] {
            reshapeAt(table, rowKey(++turn * 7 % rowCount));
            connection.balance({});
            return std::string();
        };
        std::array repeaters{Repeater([&] { return read(false); }), Repeater([&] { return read(true); }),
                             Repeater(rewrite), Repeater(reshape)};
        for (int generation = 2; generation <= 300; ++generation) write(generation);
        for (Repeater& repeater : repeaters) QCOMPARE(repeater.finish(), "");
        store.close();
        QCOMPARE(faultIn(store.table().cells(), 300), "");
    }

    void schemaChangesRaceWithEverythingElse() {
        TestStore store;
        store.options.housekeeping = Housekeeping::Background;
        store.options.memstoreBudget = 20 * kibibyte;
        const TestTable table = store.create({{"f"}, {"g"}}, {rowKey(7)});
        Connection& connection = store.connection();
        const auto unlessGone = [](const std::function<void()>& call) {
            return [call] {
                try {
                    call();
                } catch (const Error& error) {
                    if (error.kind() != ErrorKind::NotFound) return std::string(error.what());
                }
                return std::string();
            };
        };
        int row = 0;
        std::array repeaters{
            Repeater(unlessGone([&] { reshapeAt(table, rowKey(12)); })),
            Repeater(unlessGone([&] { connection.mutate(table.name(), wholeRow(++row % rowCount, 1), {}, {}); })),
            Repeater(unlessGone([&] { table.cells({.pageBytes = 300}); })), Repeater(unlessGone([&] {
                table.flush();
                table.majorCompact();
            }))};
        for (int round = 0; round < 40; ++round) {
            connection.alterTable(table.name(), {.droppedFamilies = {"g"}}, {});
            table.alter("g", {});
            if (round % 4 == 0) connection.truncateTable(table.name(), Splits::Keep, {});
        }
        for (Repeater& repeater : repeaters) QCOMPARE(repeater.finish(), "");
        const std::string content = table.scan();
        store.close();
        QVERIFY(hasOnlyLiveFiles(store.folder()));
        QCOMPARE(store.table().scan(), content);
    }

    void noIncrementIsLostOrRepeatedWhileRegionsSplitAndMerge() {
        TestStore store;
        store.options.housekeeping = Housekeeping::Background;
        const TestTable table = store.create();
        std::int64_t sent = 0;
        Repeater counter([&] {
            const Bytes row = rowKey(static_cast<int>(sent % 4));
            const Bytes value = table.change(row, {Change::increment(column("f:n"), 1)}).newValues.at(0);
            return value == toBigEndian(sent++ / 4 + 1) ? "" : "a wrong count in " + row;
        });
        for (int round = 0; round < 60; ++round) reshapeAt(table, rowKey(1 + round % 3));
        QCOMPARE(counter.finish(), "");
        store.close();
        for (const Cell& cell : store.table().cells()) sent -= fromBigEndian<std::int64_t>(cell.value);
        QCOMPARE(sent, 0);
    }

    void aScannerKeepsItsViewThroughWritesFlushAndCompaction() {
        TestStore store;
        store.options.blockCacheBytes = 0;
        const TestTable table = store.create({{"f", {{"BLOCKSIZE", "100"}}}});
        store.fill(0, 50);
        table.flush();
        store.fill(50, 100);
        const auto scanner = store.connection().openScanner(table.name(), {.pageBytes = 1}, {});
        QCOMPARE(scanner->next({}).cells.size(), 1U);

        for (int row = 0; row < 100; ++row) table.change(rowKey(row), {Change::deleteRow()});
        store.fill(100, 110);
        table.flush();
        table.majorCompact();
        QCOMPARE(store.storeFiles().size(), 2U); // the new one, and the one that the scanner holds
        QCOMPARE(countRest(*scanner), 99U);
        QCOMPARE(store.storeFiles().size(), 1U);
    }

    void aScannerGoesOnAfterAStop() {
        TestStore store;
        const TestTable table = store.create({{"f"}}, {rowKey(5)});
        store.fill(0, 10);
        const auto scanner = store.connection().openScanner(table.name(), {.pageBytes = 1}, {});
        scanner->next({});
        std::stop_source stop;
        stop.request_stop();
        VERIFY_REFUSED(scanner->next(stop.get_token()), Stopped, "");
        QCOMPARE(countRest(*scanner), 9U);
    }

    void aScannerSaysSoWhenItsTableIsTruncated() {
        TestStore store;
        const TestTable table = store.create({{"f"}}, {rowKey(5)});
        store.fill(0, 10);
        const auto scanner = store.connection().openScanner(table.name(), {}, {});
        store.connection().truncateTable(table.name(), Splits::Keep, {});
        VERIFY_REFUSED(countRest(*scanner), NotFound, "dropped or truncated");
    }
};

QTEST_APPLESS_MAIN(ConcurrencyTest)
#include "concurrency_test.moc"
