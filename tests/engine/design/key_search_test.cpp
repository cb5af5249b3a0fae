#include "engine/design/key_encoder.h"
#include "engine/design/key_matcher.h"
#include "engine/design/read_cost.h"
#include "tests/support/checks.h"

#include <QTest>

#include <random>

using namespace rowscope;
using namespace std::string_literals;

namespace {

using Test = FieldCondition::Kind;
using Access = QueryPlan::Access;
using Texts = std::vector<std::string>;

const Texts names{"host", "id", "ts"};

Bytes keyOf(std::string_view recipe, const Texts& fields) {
    return KeyEncoder(KeyRecipe::parse(recipe), names).encode(fields);
}

std::string described(std::string_view recipe, BytesView key) {
    const KeyDecoder decoder(KeyRecipe::parse(recipe));
    return decoder.decode(key, TimeStyle::Utc) ? decoder.describe(key, TimeStyle::Utc) : "raw";
}

QueryPlan planOf(std::string_view recipe, const FieldQuery& query, Spelling spelling = Spelling::AsStored) {
    return planQuery(KeyRecipe::parse(recipe), query, {}, spelling);
}

std::string shapeOf(std::string_view recipe, const FieldQuery& query, Spelling spelling = Spelling::AsStored) {
    const QueryPlan plan = planOf(recipe, query, spelling);
    if (plan.access == Access::FullScan) return "full scan";
    return fmt::format("{} {}{}", plan.ranges.size(), plan.access == Access::Gets ? "get" : "scan",
                       plan.stopsEarly ? ", early" : "");
}

// Few values, with prefixes of each other, a separator within, negatives, and times on both sides of an hour's edge.
const std::vector<Texts> valuesOfField{{"", "a", "a.b", "ab", "a#", "b", "b.a.b", "xa.b"},
                                       {"-100", "-1", "0", "7", "9", "10", "100"},
                                       {"2026-03-14 21:59:59.999", "2026-03-14 22:00:00", "2026-03-14 22:30:00",
                                        "2026-03-14 23:00:00", "2026-03-15 01:15:00"}};

const std::vector<Texts> partsOfField{
    {"host", "host + \"#\"", "pad(host, 6)", "pad(revdomain(host), 6)", "reverse(host)", "hex(host)", "md5(host, 8)"},
    {"int8(id)", "int32(id)", "int64(id)", "hex(int16(id))", "reverse(int32(id))"},
    {"time(ts)", "revtime(ts)", "time(ts, 1h)", "time(ts, 1h) + offset(ts, 1h)", "time(ts, 1d) + revtime(ts)"}};

const Texts spreaders{"salt(3)",    "bucket(4, host)",      "hex(bucket(3, host + int8(id)))",
                      "mod(3, id)", "mod(7, time(ts, 1h))", R"("\xFF")"};

class Dice {
public:
    std::size_t below(std::size_t count) { return m_random() % count; }
    const std::string& among(const Texts& texts) { return texts[below(texts.size())]; }

    KeyRecipe recipe() {
        Texts parts;
        for (const Texts& choices : partsOfField) parts.insert(parts.begin() + below(parts.size() + 1), among(choices));
        if (below(3) > 0) parts.insert(parts.begin() + below(3), among(spreaders));
        std::string text;
        for (const std::string& part : parts) text += (text.empty() ? "" : " + ") + part;
        return KeyRecipe::parse(text);
    }

    FieldQuery query() {
        FieldQuery query;
        for (std::size_t field = 0; field < names.size(); ++field) {
            if (below(3) == 0) continue;
            const auto kind = static_cast<Test>(below(field == 0 ? 4 : 2));
            FieldCondition condition{names[field], kind, among(valuesOfField[field])};
            if (kind == Test::Range && below(4) > 0) condition.before = among(valuesOfField[field]);
            if (kind == Test::Range && below(4) == 0) condition.value.clear();
            query.conditions.push_back(condition);
        }
        if (below(3) == 0) query.newest = {"ts", 1 + below(3)};
        return query;
    }

private:
    std::mt19937 m_random{1}; // NOLINT(bugprone-random-generator-seed)
};

// The values of id and ts are listed in their order.
bool holds(const FieldCondition& condition, const Texts& record) {
    const std::size_t field = std::ranges::find(names, condition.field) - names.begin();
    const std::string& value = record[field];
    const auto isLess = [field](const std::string& left, const std::string& right) {
        const Texts& all = valuesOfField[field];
        return field == 0 ? left < right : std::ranges::find(all, left) < std::ranges::find(all, right);
    };
    if (condition.kind == Test::Equals) return value == condition.value;
    if (condition.kind == Test::StartsWith) return value.starts_with(condition.value);
    if (condition.kind == Test::EndsWith) return value.ends_with(condition.value);
    return (condition.value.empty() || !isLess(value, condition.value)) &&
           (condition.before.empty() || isLess(value, condition.before));
}

std::vector<Texts> allRecords() {
    std::vector<Texts> records;
    for (const std::string& host : valuesOfField[0]) {
        for (const std::string& id : valuesOfField[1]) {
            for (const std::string& time : valuesOfField[2]) records.push_back({host, id, time});
        }
    }
    return records;
}

} // namespace

class KeySearchTest : public QObject {
    Q_OBJECT

private slots:
    void aKeyComesApartIntoItsFields() {
        const Texts record{"www.example.org", "-7", "2026-03-14 22:00:03.551"};
        const auto roundTrip = [&](std::string_view recipe) { return described(recipe, keyOf(recipe, record)); };
        QCOMPARE(roundTrip("pad(host, 20) + int16(id) + revtime(ts)"),
                 "www.example.org, -7, 2026-03-14 22:00:03.551 UTC"s);
        QCOMPARE(roundTrip("revdomain(host) + \"|\" + id"), "www.example.org, -7"s);
        QCOMPARE(roundTrip("mod(4, id) + time(ts, 1h) + offset(ts, 1h)"), "1, 2026-03-14 22:00:00.000 UTC, 3551"s);
        QCOMPARE(roundTrip("hex(md5(id, 2)) + reverse(host)"), "7468, www.example.org"s);
    }

    void aKeyThatDoesNotFitIsNeverGuessedAt() {
        QCOMPARE(described("host + id", "ab12"), "raw"s);
        QCOMPARE(described("host + \"#\" + id", "a#b#c"), "raw"s);
        QCOMPARE(described("host + \"#\" + id", "abc"), "raw"s);
        QCOMPARE(described("host + time(ts)", "an ordinary text"), "raw"s);
        QCOMPARE(described("zeropad(id, 3)", "+12"), "raw"s);
        QCOMPARE(described("pad(host, 3)", "abcd"), "raw"s);
        Bytes key = keyOf("bucket(8, host) + host", {"web", "", ""});
        QCOMPARE(described("bucket(8, host) + host", key), fmt::format("{}, web", static_cast<int>(key[0])));
        key[0] ^= 1;
        QCOMPARE(described("bucket(8, host) + host", key), "raw"s);
        QCOMPARE(described("host + id + ts", Bytes(30'000, 'x')), "raw"s);
    }

    void plansReadAsLittleAsTheKeyAllows() {
        const FieldCondition host{"host", Test::Equals, "a"};
        const FieldCondition instant{"TS", Test::Equals, "2026-03-14"};
        const FieldCondition hours{"ts", Test::Range, "2026-03-14 22:10", "2026-03-15 01:00"};
        const FieldQuery::Newest newest{"ts", 5};
        const char* meters = "bucket(8, host) + pad(host, 8) + revtime(ts)";
        QCOMPARE(shapeOf(meters, {{host, instant}}), "1 get"s);
        QCOMPARE(shapeOf(meters, {{host}, newest}), "1 scan, early"s);
        QCOMPARE(shapeOf(meters, {{hours}}), "full scan"s);
        QCOMPARE(shapeOf("salt(4) + pad(host, 8) + time(ts)", {{host, instant}}), "4 get"s);
        QCOMPARE(shapeOf("bucket(8, host) + time(ts) + host", {{hours}}), "8 scan"s);
        QCOMPARE(shapeOf("bucket(8, host) + time(ts) + host", {{}, newest}), "8 scan, early"s);
        QCOMPARE(shapeOf("time(ts, 1h) + pad(host, 8) + offset(ts, 1h)", {{host, hours}}), "3 scan"s);
        QCOMPARE(shapeOf("pad(host, 8) + salt(4)", {{host}}), "1 scan"s);
        QCOMPARE(shapeOf("int32(id)", {{{"id", Test::Range, "-5", "5"}}}), "2 scan"s);
        QCOMPARE(shapeOf("\"log\" + time(ts)", {{host}}), "full scan"s);
        QVERIFY(planOf("revdomain(host)", {{{"host", Test::EndsWith, ".example.org"}}}).ranges ==
                std::vector{KeyRange::ofPrefix("org.example.")});
        QVERIFY(planOf("zeropad(id, 3)", {{{"id", Test::Range, "7", "5000"}}}).ranges ==
                (std::vector{KeyRange{"007", "99:"}}));
        QCOMPARE(planOf("pad(host, 1) + salt(4) + time(ts)", {{host, hours}}).mergeKey("a\x03rest"), "arest"s);
        QCOMPARE(planOf("bucket(8, host) + time(ts, 1h)", {{host, hours}}).uncheckedFields, (Texts{"host", "ts"}));
        VERIFY_REFUSED(planOf("int32(id)", {{{"id", Test::Range, "x"}}}), InvalidArgument, "takes a whole number");
    }

    void aSearchFindsANumberHoweverItsFileSpelledIt() {
        const char* recipe = "bucket(8, id) + int32(id)";
        const FieldQuery query{{{"id", Test::Equals, "15562"}}};
        QCOMPARE(shapeOf(recipe, query), "1 get"s);
        QCOMPARE(shapeOf(recipe, query, Spelling::Unsure), "8 get"s);
        QCOMPARE(shapeOf("bucket(8, int32(id)) + int32(id)", query, Spelling::Unsure), "1 get"s);
        for (const char* spelled : {"15562", "15562.0", "015562"}) {
            const Bytes key = keyOf(recipe, {"", spelled, ""});
            QVERIFY(KeyMatcher(KeyRecipe::parse(recipe), query, {}, Spelling::Unsure).matches(key));
            QVERIFY(described(recipe, key).ends_with(", 15562"));
        }
    }

    void plansMatchersAndCostsAgreeWithLookingAtEveryRecord() {
        const std::vector<Texts> records = allRecords();
        SampleBuilder builder(names, {});
        for (std::size_t line = 0; line < records.size(); ++line) builder.add(records[line], "", line);
        const Sample sample = builder.finish("", {});
        Dice dice;
        for (int round = 0; round < 1500; ++round) {
            const KeyRecipe recipe = dice.recipe();
            const FieldQuery query = dice.query();
            const std::string trial = recipe.text() + " for " + query.text();
            const SampleKeys keys = SampleKeys::of(sample, recipe, {}, {});
            const QueryPlan plan = planQuery(recipe, query, {}, Spelling::Unsure);
            const KeyMatcher matcher(recipe, query, {}, Spelling::Unsure);
            const KeyDecoder decoder(recipe);
            std::uint64_t wantedRows = 0;
            for (std::size_t row = 0; row < keys.rowCount(); ++row) {
                const BytesView key = keys.rowKey(row);
                QVERIFY2(row == 0 || keys.rowKey(row - 1) < key, trial.c_str());
                QVERIFY2(keys.keys[keys.recordsOf(row).back()] == key, trial.c_str());
                const Texts& record = records[keys.recordsOf(row).back()];
                const bool isWanted =
                    std::ranges::all_of(query.conditions, [&](const auto& each) { return holds(each, record); });
                const auto ranges = std::ranges::count_if(plan.ranges, [&](auto& each) { return each.contains(key); });
                wantedRows += isWanted;
                QVERIFY2(ranges <= 1 && (!isWanted || (ranges == 1 && matcher.matches(key))), trial.c_str());
                if (row % 8 == 0 && !isWanted && plan.uncheckedFields.empty())
                    QVERIFY2(!matcher.matches(key) || !decoder.cut(key), trial.c_str());
            }
            const ReadCost cost = readCost(sample, keys, query);
            QVERIFY2(cost.rowsReturned == std::min(wantedRows, query.newest ? query.newest->count : wantedRows),
                     (trial + ": " + cost.text()).c_str());
        }
    }
};

QTEST_APPLESS_MAIN(KeySearchTest)
#include "key_search_test.moc"
