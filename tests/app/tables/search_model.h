#pragma once

#include "app/tables/field_search.h"
#include "app/tables/page_reader.h"
#include "app/tables/scan_rows.h"
#include "engine/design/key_encoder.h"

#include <algorithm>
#include <random>

// Records in a table with the families f and g, and what a search for them must find.
namespace rowscope::searching {

using Test = FieldSearch::Condition::Test;

inline constexpr Timestamp firstTime = 1773446400000;
inline constexpr Timestamp step = 20 * 60000;
inline constexpr int timeCount = 12;
inline const std::vector<std::string> hosts{"a", "ab", "abc", "b", "東京"};
inline const std::vector<std::string> fieldNames{"host", "ts", "id"};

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

inline std::string cellLine(const CellView& cell) {
    return fmt::format("{} {}@{}\n", escapeBytes(cell.row), cell.column().text(), cell.timestamp);
}

// Rows with their fields, f:v in two versions and g:odd, and beside every tenth a key that does not fit the recipe.
struct SearchModel {
    SearchModel(DataFacet& source, TableName table, std::string recipeText)
        : connection(&source), name(std::move(table)), recipe(std::move(recipeText)) {
        const KeyEncoder encoder(KeyRecipe::parse(recipe), fieldNames);
        std::vector<RowMutation> rows;
        for (int id = -20; id < 100; ++id) {
            Record& record = records.emplace_back(someHost(), someTime(), id);
            record.key = encoder.encode(std::vector{record.host, std::to_string(record.time), std::to_string(id)},
                                        {"file", records.size()});
            const std::vector changes{Change::put({"f", "host"}, record.host, 10),
                                      Change::put({"g", "ts"}, std::to_string(record.time), 10),
                                      Change::put({"f", "id"}, std::to_string(id), 10),
                                      Change::put({"f", "v"}, "old", 10),
                                      Change::put({"f", "v"}, "new", 20),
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
                                    [&text](const CellView& cell) { text += cellLine(cell); });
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
            for (const CellView cell : page.cells) text += cellLine(cell);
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

    // Empty if the search of that seed finds what the model finds, however it is read.
    std::string disagreement(int seed) {
        random.seed(seed);
        const ScanRequest request = someRequest();
        const std::vector<Bytes> keys = expectedKeys(request);
        rowsFound += keys.size();
        if (readWithResumes(request) != expectedCells(request)) return fmt::format("the cells of seed {}", seed);
        if (keysByPages(request, seed % 2 == 0 ? Layout::Rows : Layout::Cells) != keys)
            return fmt::format("the pages of seed {}", seed);
        if (countRows(*connection, name, request, {}, {}).firstKeys != keys)
            return fmt::format("the count of seed {}", seed);
        return {};
    }

    ScanRequest search(std::vector<FieldSearch::Condition> conditions) const {
        return {.mode = ScanRequest::Mode::Fields, .search = {recipe, std::move(conditions)}};
    }

    DataFacet* connection;
    TableName name;
    std::string recipe;
    std::mt19937 random;
    std::size_t rowsFound = 0;
    std::vector<Record> records;
};

} // namespace rowscope::searching
