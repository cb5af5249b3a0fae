#include "app/tables/field_search.h"
#include "app/tables/key_preview.h"
#include "app/tables/scan_rows.h"
#include "app/transfer/csv_export.h"
#include "engine/design/key_encoder.h"
#include "table_fixture.h"
#include "tests/support/checks.h"

#include <QTest>

#include <random>

using namespace rowscope;
using Test = FieldSearch::Condition::Test;

namespace {

constexpr Timestamp firstTime = 1773446400000;
constexpr Timestamp step = 20 * 60000;
constexpr int timeCount = 12;
const std::vector<std::string> hosts{"a", "ab", "abc", "b", "東京"};
const std::vector<std::string> fieldNames{"host", "ts", "id"};

struct Record {
    std::string host;
    Timestamp time = 0;
    int id = 0;
    Bytes key;

    bool passes(const FieldSearch::Condition& condition) const {
        if (condition.field == "host") {
            if (condition.test == Test::Is) return host == condition.value;
            if (condition.test == Test::StartsWith) return host.starts_with(condition.value);
            return host >= condition.value && (condition.before.empty() || host < condition.before);
        }
        const std::int64_t number = condition.field == "ts" ? time : id;
        if (condition.test == Test::Is) return number == std::stoll(condition.value);
        return (condition.value.empty() || number >= std::stoll(condition.value)) &&
               (condition.before.empty() || number < std::stoll(condition.before));
    }
};

std::string textOf(const CellView& cell) {
    return fmt::format("{} {}@{}\n", escapeBytes(cell.row), cell.column().text(), cell.timestamp);
}

// Rows with f:v in two versions and g:odd, and beside every tenth a key that does not fit the recipe.
struct Loaded : TableFixture {
    Loaded(std::string recipeText, unsigned seed) : recipe(std::move(recipeText)), random(seed) {
        const KeyEncoder encoder(KeyRecipe::parse(recipe), fieldNames);
        std::vector<RowMutation> rows;
        for (int id = -20; id < 100; ++id) {
            Record& record = records.emplace_back(someHost(), someTime(), id);
            record.key = encoder.encode(std::vector{record.host, std::to_string(record.time), std::to_string(id)},
                                        {"file", records.size()});
            const std::vector changes{Change::put({"f", "v"}, "old", 10), Change::put({"f", "v"}, "new", 20),
                                      Change::put({"g", "odd"}, id % 2 == 0 ? "no" : "yes", 10)};
            rows.push_back({record.key, changes});
            if (id % 10 == 0) rows.push_back({record.key + "\xFF\xFF\xFF\xFF\xFF", changes});
        }
        connection->mutateAll(name, rows, {});
    }

    int below(int count) { return static_cast<int>(random() % count); }
    std::string someHost() { return hosts[random() % hosts.size()]; }
    Timestamp someTime() { return firstTime + (step * below(timeCount)); }

    ScanRequest someRequest() {
        ScanRequest request{.mode = ScanRequest::Mode::Fields, .maxVersions = 1 + below(2), .reversed = below(2) == 0};
        request.search.recipe = recipe;
        const auto perhaps =
            [this](const std::string& field,
                   const std::function<std::string()>& value) -> std::optional<FieldSearch::Condition> {
            switch (below(6)) {
            case 0:
            case 1: return {{field, Test::Is, value()}};
            case 2: return {{field, Test::Range, value(), below(3) == 0 ? "" : value()}};
            case 3: return {{field, field == "host" ? Test::StartsWith : Test::Range, value()}};
            default: return std::nullopt;
            }
        };
        for (const auto& condition :
             {perhaps("host", [this] { return someHost(); }),
              perhaps("ts", [this] { return std::to_string(someTime()); }),
              below(3) == 0 ? perhaps("id", [this] { return std::to_string(below(120) - 20); }) : std::nullopt}) {
            if (condition) request.search.conditions.push_back(*condition);
        }
        if (below(4) == 0) request.columns = {{"g", {}}};
        if (below(4) == 0) request.times.to = 15;
        if (below(4) == 0) request.filter = "SingleColumnValueFilter('g', 'odd', =, 'binary:yes')";
        if (below(4) == 0) request.goToKey = records[random() % records.size()].key;
        return request;
    }

    // The model: the records say which rows belong, and a get of each what it holds.
    std::vector<Bytes> expectedKeys(const ScanRequest& request) const {
        FieldQuery query;
        query.conditions.reserve(request.search.conditions.size());
        for (const FieldSearch::Condition& each : request.search.conditions) {
            using enum FieldCondition::Kind;
            query.conditions.push_back({each.field, std::array{Equals, StartsWith, Range}[static_cast<int>(each.test)],
                                        each.value, each.before});
        }
        const QueryPlan plan = planQuery(KeyRecipe::parse(recipe), query, {}, Spelling::Unsure);
        const auto precedes = [&](const Bytes& one, const Bytes& other) {
            const auto order = std::pair(plan.mergeKey(one), one) <=> std::pair(plan.mergeKey(other), other);
            return request.reversed ? std::is_gt(order) : std::is_lt(order);
        };
        std::vector<Bytes> keys;
        for (const Record& record : records) {
            const auto passes = [&record](const auto& condition) { return record.passes(condition); };
            if (std::ranges::all_of(request.search.conditions, passes) &&
                (request.filter.empty() || record.id % 2 != 0) &&
                (request.goToKey.empty() || !precedes(record.key, request.goToKey)))
                keys.push_back(record.key);
        }
        std::ranges::sort(keys, precedes);
        return keys;
    }

    std::string expectedCells(const ScanRequest& request) const {
        std::string text;
        for (const Bytes& key : expectedKeys(request)) {
            connection->forEachCell(name, request.scanOf(KeyRange::ofRow(key)), {},
                                    [&text](const CellView& cell) { text += textOf(cell); });
        }
        return text;
    }

    std::string readWithResumes(const ScanRequest& request) {
        Scan scan = searchScanOf(request);
        scan.pageBytes = std::array<std::size_t, 4>{1, 90, 700, mebibyte}[below(4)];
        std::unique_ptr<Scanner> scanner;
        std::string text;
        do {
            if (!scanner || below(8) == 0) scanner = openSearch(*connection, name, request.search, scan);
            const ScanPage page = scanner->next({});
            for (const CellView cell : page.cells) text += textOf(cell);
            scan.resumeAfter = page.resumeAfter;
        } while (scan.resumeAfter);
        return text;
    }

    // As the grid does: a page, and then the same page again between its bounds.
    std::vector<Bytes> keysByPages(const ScanRequest& request, Layout layout) {
        const PageLimits limits{.lines = 7, .patience = std::chrono::milliseconds(below(2) * 60000)};
        std::vector<Bytes> keys;
        PageBounds bounds;
        do {
            bounds.until = readPage(*connection, name, request, layout, {bounds.after}, limits, {}).restAfter;
            for (const Line& line : readPage(*connection, name, request, layout, bounds, {}, {}).lines) {
                if (layout == Layout::Rows || keys.empty() || keys.back() != line.row) keys.push_back(line.row);
            }
            bounds.after = bounds.until;
        } while (bounds.after);
        return keys;
    }

    ScanRequest search(std::vector<FieldSearch::Condition> conditions) const {
        return {.mode = ScanRequest::Mode::Fields, .search = {recipe, std::move(conditions)}};
    }

    std::string recipe;
    std::mt19937 random;
    std::vector<Record> records;
};

const std::string byHost = "bucket(8, host) + pad(host, 8) + revtime(ts) + int32(id)";
const std::string salted = "salt(8) + time(ts) + pad(host, 8) + int16(id)";

} // namespace

class FieldSearchTest : public QObject {
    Q_OBJECT

private slots:
    void findsWhatTheModelFinds_data() {
        QTest::addColumn<QString>("recipe");
        const auto add = [](const std::string& recipe) {
            QTest::newRow(recipe.c_str()) << QString::fromStdString(recipe);
        };
        add(byHost);
        add(salted);
        add("host + \"#\" + time(ts) + int32(id)");
        add("mod(4, id) + time(ts, 1h) + pad(host, 8) + offset(ts, 1h) + int8(id)");
        add("\"k\" + salt(2) + pad(host, 8) + hex(bucket(3, id)) + revtime(ts) + int64(id)");
        add("salt(100) + pad(host, 8) + time(ts) + int32(id)");
    }

    void findsWhatTheModelFinds() {
        QFETCH(const QString, recipe);
        Loaded table(recipe.toStdString(), 7);
        std::size_t found = 0;
        for (int seed = 0; seed < 60; ++seed) {
            table.random.seed(seed);
            const ScanRequest request = table.someRequest();
            const std::vector<Bytes> keys = table.expectedKeys(request);
            const QByteArray where = "seed " + QByteArray::number(seed);
            QVERIFY2(table.readWithResumes(request) == table.expectedCells(request), where);
            QVERIFY2(table.keysByPages(request, seed % 2 == 0 ? Layout::Rows : Layout::Cells) == keys, where);
            QVERIFY2(countRows(*table.connection, table.name, request, {}, {}).firstKeys == keys, where);
            found += keys.size();
        }
        QVERIFY(found > 300);
    }

    void bucketsAreMergedInTheOrderOfTime() {
        const Loaded table(salted, 1);
        const ScanRequest request = table.search({{"ts", Test::Range, std::to_string(firstTime)}});
        const std::vector<Bytes> keys = countRows(*table.connection, table.name, request, {}, {}).firstKeys;
        QCOMPARE(keys.size(), table.records.size());
        QVERIFY(std::ranges::is_sorted(keys, {}, [](const Bytes& key) { return key.substr(1, 8); }));
        QVERIFY(!std::ranges::is_sorted(keys));
    }

    void saysWhatItReads() {
        const Loaded table(byHost, 1);
        const FieldSearch search = table.search({{"host", Test::Is, "ab"}, {"id", Test::Range, "0", "50"}}).search;
        const SearchReach reach = reachOf(search);
        QVERIFY(!reach.isFullScan && reach.bucketsRead == 1 && reach.buckets == 8);
        QCOMPARE(reachOf(table.search({{"host", Test::StartsWith, "a"}}).search).bucketsRead, 8U);
        QVERIFY(reachOf(table.search({{"id", Test::Is, "1"}}).search).isFullScan);

        const auto scanner = openSearch(*table.connection, table.name, search, {});
        forEachCellOf(*scanner, {}, [](const CellView&) {});
        std::uint64_t ofHost = 0;
        for (const Record& record : table.records) {
            if (record.host == "ab") ofHost += record.id % 10 == 0 ? 2 : 1;
        }
        QCOMPARE(scanner->rowsRead(), ofHost);
    }

    void aSearchThatFindsLittleGivesUpAndGoesOn() {
        Loaded table(byHost, 1);
        std::vector<RowMutation> others(400);
        for (std::size_t i = 0; i < others.size(); ++i)
            others[i] = {Bytes(1, '\0') + std::to_string(i), {Change::put({"f", "v"}, Bytes(1000, 'x'))}};
        table.connection->mutateAll(table.name, others, {});
        const Record& last = *std::ranges::max_element(table.records, {}, &Record::key);
        const ScanRequest request = table.search({{"id", Test::Is, std::to_string(last.id)}});
        const LinePage first = readPage(*table.connection, table.name, request, Layout::Rows, {}, {.patience = {}}, {});
        QVERIFY(first.ranOutOfPatience && first.lines.empty());
        const LinePage rest = readPage(*table.connection, table.name, request, Layout::Rows, {first.restAfter}, {}, {});
        QCOMPARE(rest.lines.size(), 1U);
    }

    // The ranges hold every host, and keys that do not fit.
    void exportAndDeleteTakeOnlyTheRowsFound() {
        const Loaded table(salted, 1);
        const ScanRequest request =
            table.search({{"ts", Test::Range, std::to_string(firstTime)}, {"host", Test::Is, "ab"}});
        const std::vector<Bytes> found = table.expectedKeys(request);
        std::string text;
        exportCsv(*table.connection, {table.name, request.scanOf({}), ',', request.search},
                  [&text](std::string_view more) { text += more; }, {}, {});
        QCOMPARE(std::ranges::count(text, '\n'), std::ssize(found) + 1);

        std::vector<Bytes> left = countRows(*table.connection, table.name, {}, {}, {}).firstKeys;
        std::erase_if(left, [&found](const Bytes& key) { return std::ranges::count(found, key) > 0; });
        const RowCount count = countRows(*table.connection, table.name, request, {}, {});
        QCOMPARE(deleteRows(*table.connection, table.name, request, count, {}, {}).rows, found.size());
        QVERIFY(!found.empty() && countRows(*table.connection, table.name, {}, {}, {}).firstKeys == left);
    }

    void whatCannotBeSearchedIsRefused() {
        ScanRequest request{.mode = ScanRequest::Mode::Fields, .search = {byHost, {{"id", Test::Is, "seven"}}}};
        VERIFY_REFUSED(validate(request), InvalidArgument, "seven");
        VERIFY_REFUSED(request.scans(), Internal, "plain scan");
        request.search.conditions.front().value = "7";
        request.filter = "PageFilter(3)";
        VERIFY_REFUSED(validate(request), InvalidArgument, "PageFilter");
    }

    void aPreviewTakesKeysFromEveryRegion() {
        const TableFixture table;
        std::vector<RowMutation> rows(600);
        for (std::size_t i = 0; i < rows.size(); ++i)
            rows[i] = {(i % 2 == 0 ? "a" : "z") + std::to_string(i),
                       {Change::put({"f", "v"}, "1"), Change::put({"g", "v"}, "2")}};
        table.connection->mutateAll(table.name, rows, {});
        const std::vector<Bytes> keys = readSomeKeys(*table.connection, table.name, {});
        QCOMPARE(keys.size(), 200U);
        QCOMPARE(std::ranges::count(keys, 'z', [](const Bytes& key) { return key.front(); }), 100);
    }
};

QTEST_APPLESS_MAIN(FieldSearchTest)
#include "field_search_test.moc"
