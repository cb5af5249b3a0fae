#include "engine/design/advice/key_advice.h"
#include "engine/design/key_sort.h"
#include "engine/design/row_shapes.h"
#include "engine/design/sample_generator.h"
#include "tests/support/checks.h"

#include <QTest>

#include <numeric>
#include <random>

using namespace rowscope;
using namespace std::string_literals;

namespace {

using Kind = GeneratedField::Kind;
using Test = FieldCondition::Kind;
using Verdict = Simulation::Verdict;
using Texts = std::vector<std::string>;

constexpr Timestamp midnight = 1'773'446'400'000; // of 2026-03-14

// 200 meters report in turn, every five minutes.
const Sample& readings() {
    static const Sample sample = generateSample(
        {{{.name = "meter", .count = 200, .pattern = "M-{:4}"},
          {.name = "ts", .kind = Kind::RisingTime, .first = midnight, .step = 300'000, .repeat = 200},
          {.name = "site", .kind = Kind::List, .values = {"east", "east#2", "north"}, .follows = "meter"},
          {.name = "id"},
          {.name = "delta", .kind = Kind::Uniform, .first = -50, .count = 100},
          {.name = "note", .kind = Kind::List, .values = {"ok"}}},
         20'000},
        "ts", {});
    return sample;
}

Sample sampleOf(const Texts& names, const std::vector<Texts>& records, std::string_view orderBy = {}) {
    SampleBuilder builder(names, {});
    for (std::size_t i = 0; i < records.size(); ++i) builder.add(records[i], "f", i + 2);
    return builder.finish(orderBy, {});
}

Design designOf(std::string_view key) {
    Design design{.layout = {KeyRecipe::parse(key)}};
    design.queries.push_back({"One meter", {{{"meter", Test::Equals, "M-0007"}}}});
    return design;
}

KeyForecast tried(const Design& design) {
    return forecast(design, readings(), nullptr, {}).key;
}

std::optional<Advice> adviceOn(const Design& design, std::string_view rule) {
    const std::vector<Advice> all = tried(design).advice;
    const auto found = std::ranges::find(all, rule, &Advice::rule);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

struct RuleCase {
    std::string_view rule;
    std::string_view firesOn;
    std::string_view evidence;
    std::string_view isSilentOn;
};

const std::vector<RuleCase> ruleCases{
    {"keyless-rows", "int8(id)", "19,873 of 20,000 rows get no key. generated, line 128: int8(id)", "int16(id)"},
    {"shared-keys", "meter", "19,800 rows overwritten", "meter + time(ts)"},
    {"hot-key", "time(ts) + meter", "although the totals are even", "meter + time(ts)"},
    {"few-buckets", "bucket(2, meter) + time(ts) + meter", "2 buckets for 4 servers", "bucket(4, meter) + meter"},
    {"empty-buckets", "mod(8, time(ts)) + time(ts) + meter", "7 of the 8 buckets", "mod(7, time(ts)) + time(ts)"},
    {"parts-run-together", "site + int32(id)", "runs straight into int32(id)", "meter + int32(id)"},
    {"parts-run-together", "site + \"#\" + int32(id)", "some values hold", "site + \"|\" + int32(id)"},
    {"numbers-as-text", "meter + id", "id holds numbers", "meter + ts"},
    {"negative-integers", "int32(delta) + int32(id)", "negative numbers", "int32(id)"},
    {"salt", "salt(8) + time(ts) + meter", "salt(8)", "bucket(8, meter) + time(ts) + meter"},
    {"bucket-of-other-field", "bucket(8, meter) + int32(id)", "meter is in bucket(8, meter)",
     "bucket(8, meter) + md5(meter)"},
    {"hashed-spelling", "bucket(8, id) + int32(id)", "bucket(8, id)", "bucket(8, id) + id"},
    {"unserved-query", "int32(id)", "reads the whole table to return 100", "meter + time(ts)"},
    {"key-outweighs-values", "meter + ts + pad(site, 30)", "55 bytes", "meter + time(ts)"},
};

} // namespace

class SimulationTest : public QObject {
    Q_OBJECT

private slots:
    void fieldsTellTheirKindCardinalityAndRise() {
        const Sample sample = sampleOf({"when", "n", "code", "word"}, {{"14 Mar 2026", "9", "110101001", "b"},
                                                                       {"2 Apr 2026", "", "110101002", "a"},
                                                                       {"2 Apr 2026", "10.0", "110101003", "b"}});
        const auto told = [&sample](std::string_view name) {
            const SampleField& field = *sample.find(name);
            return fmt::format("{} {}{}{}", Texts{"text", "number", "time"}[static_cast<int>(field.kind)],
                               field.cardinality, field.onlyRises ? " rises" : "",
                               field.sortsAsText ? "" : " unsorted");
        };
        QCOMPARE(told("when"), "time 2 rises"s);
        QCOMPARE(told("n"), "number 2 rises unsorted"s);
        QCOMPARE(told("code"), "number 3 rises"s);
        QCOMPARE(told("word"), "text 2"s);
        QCOMPARE(sample.find("n")->emptyRecords, 1U);
        QCOMPARE(sample.find("_line")->at(2), "4"s);
    }

    void aDecimalCommaIsANumberToo() {
        const Sample sample = sampleOf({"price", "id"}, {{"1.234", "7,0"}, {"2,55", "15562,0"}});
        QVERIFY(sample.find("price")->amounts.at(0) == 1234 && !sample.find("price")->isWhole);
        QVERIFY(sample.find("id")->isWhole);
    }

    void recordsArriveInTheOrderOfATimeField() {
        const std::vector<Texts> records{{"2026-03-15", "a"}, {"", "b"}, {"14.03.2026", "c"}, {"2026-03-14", "d"}};
        const Sample sample = sampleOf({"when", "word"}, records, "WHEN");
        QCOMPARE(sample.find("word")->values, (Texts{"c", "d", "a", "b"}));
        QCOMPARE(sample.arrivalTimes.front(), midnight);
        VERIFY_REFUSED(sampleOf({"when", "word"}, records, "word"), InvalidArgument, "'a' is not a time");
        VERIFY_REFUSED(sampleOf({"when", "word"}, records, "time"), InvalidArgument, "the columns are 'when'");
        VERIFY_REFUSED(sampleOf({"when"}, {{"03/04/2026"}}, "when"), InvalidArgument, "--date-order");
    }

    void aLargeSourceIsThinnedWithoutLosingAHost() {
        SampleBuilder builder({"host"}, {}, 1000);
        for (int line = 0; line < 16'000; ++line) builder.add(Texts{std::to_string(line % 16)}, "f", line);
        const Sample sample = builder.finish("", {});
        QVERIFY(sample.size() > 400 && sample.size() <= 1000);
        QCOMPARE(sample.sourceRecords, 16'000U);
        QCOMPARE(sample.find("host")->cardinality, 16U);
        for (std::size_t i = 0; i < sample.size(); ++i)
            QCOMPARE(std::stoi(sample.find("_line")->at(i)) % 16, std::stoi(sample.find("host")->at(i)));
    }

    void generatedFieldsFollowTheirSettings() {
        QCOMPARE(readings().find("meter")->at(200), "M-0001"s);
        QCOMPARE(readings().find("ts")->at(200), "2026-03-14 00:05:00"s);
        QCOMPARE(readings().find("site")->at(207), readings().find("site")->at(7));
        const Sample sample = generateSample({{{.name = "rank", .kind = Kind::Zipf, .count = 100},
                                               {.name = "json", .pattern = R"({"r": {rank}, "n": {}})"}}},
                                             "", {});
        QCOMPARE(sample.find("json")->at(1), fmt::format(R"({{"r": {}, "n": 2}})", sample.find("rank")->at(1)));
        std::map<Bytes, double> counts;
        for (std::size_t i = 0; i < sample.size(); ++i) ++counts[sample.find("rank")->at(i)];
        QVERIFY(std::abs((counts["1"] / counts["4"]) - 4) < 0.4);
        VERIFY_REFUSED(generateSample({{{.name = "n", .kind = Kind::Uniform}}}, "", {}), InvalidArgument,
                       "needs a count");
    }

    void keysSortAsBytesDo() {
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
        for (int round = 0; round < 200; ++round) {
            Texts stems(1 + (random() % 5));
            const unsigned variety = round % 2 == 0 ? 2 : 256;
            for (Bytes& stem : stems) stem.assign(random() % 70, static_cast<char>(random() % variety * 255));
            PackedBytes keys;
            std::vector<std::uint32_t> sorted(round == 1 ? 250'000 : random() % 2000);
            for (std::size_t i = 0; i < sorted.size(); ++i) {
                keys.open() += stems[random() % stems.size()];
                for (auto length = random() % 12; length > 0; --length)
                    keys.open() += static_cast<char>(random() % variety);
                keys.close();
            }
            std::iota(sorted.begin(), sorted.end(), 0);
            std::vector<std::uint32_t> expected = sorted;
            std::ranges::sort(expected, {}, [&keys](std::uint32_t i) { return std::pair(keys[i], i); });
            std::vector<std::uint32_t> starts;
            for (std::uint32_t i = 0; i < expected.size(); ++i) {
                if (i == 0 || keys[expected[i]] != keys[expected[i - 1]]) starts.push_back(i);
            }
            QCOMPARE(sortByKey(sorted, keys, {}), starts);
            QCOMPARE(sorted, expected);
        }
    }

    void wideRowsCollideOnlyOnKeyAndQualifier() {
        const auto keysWith = [](std::string_view qualifier) {
            return SampleKeys::of(readings(), KeyRecipe::parse("meter + time(ts, 1h)"), KeyRecipe::parse(qualifier),
                                  {});
        };
        QCOMPARE(keysWith("offset(ts, 1h)").rowCount(), 200U * 9);
        QCOMPARE(keysWith("offset(ts, 1h)").overwritten, 0U);
        QCOMPARE(keysWith("offset(ts, 30m)").overwritten, 200U * 8 * 6);
        QCOMPARE(keysWith("int8(id)").keyless, 19'873U);
    }

    void aTimeLedKeyIsHotThoughItsTotalsAreEven() {
        Design design = designOf("time(ts) + meter");
        design.splits.method = SplitPlan::Method::Quantiles;
        const Simulation simulation = tried(design).simulation;
        QCOMPARE(simulation.serverWrites, (std::vector<std::uint64_t>(4, 5000)));
        QVERIFY(simulation.verdict == Verdict::Hot && simulation.busyServers < 1.1);
        QCOMPARE(simulation.regions[0].writesInSlice.back(), 0U);
        QVERIFY(simulation.regions[7].writesInSlice.back() > 400);
    }

    void aBucketOfTimeOnlyMovesTheHeat() {
        QVERIFY(tried(designOf("bucket(8, time(ts, 1h)) + time(ts) + meter")).simulation.verdict == Verdict::Hot);
        QVERIFY(tried(designOf("bucket(8, meter) + time(ts) + meter")).simulation.busyServers > 3.8);
    }

    void recordsOfOneInstantArriveTogether() {
        const Sample sample = generateSample({{{.name = "meter", .count = 4000},
                                               {.name = "ts", .kind = Kind::RisingTime, .step = 1000, .repeat = 4000}}},
                                             "ts", {});
        const Design design{.layout = {KeyRecipe::parse("int32(meter) + time(ts)")}};
        QVERIFY(forecast(design, sample, nullptr, {}).key.simulation.verdict == Verdict::Spread);
    }

    void readsAreCountedOnTheSample() {
        const auto costOf = [](std::string_view key, const FieldQuery& query) {
            return readCost(readings(), SampleKeys::of(readings(), KeyRecipe::parse(key), {}, {}), query).text();
        };
        const FieldCondition meter{"meter", Test::Equals, "M-0007"};
        const FieldCondition hour{"ts", Test::Range, "2026-03-14 01:00", "2026-03-14 02:00"};
        QCOMPARE(costOf("meter + revtime(ts)", {{meter, {"ts", Test::Equals, "2026-03-14 00:05"}}}), "1 get"s);
        QCOMPARE(costOf("meter + revtime(ts)", {{meter}, {{"ts", 48}}}), "1 scan, 48 rows read"s);
        QCOMPARE(costOf("meter + ts", {{meter, hour}}), "1 scan, 12 rows read"s);
        QCOMPARE(costOf("meter + revtime(ts)", {{hour}}), "full scan, 20,000 rows read, 2,400 returned"s);
        QCOMPARE(costOf("salt(8) + time(ts) + meter", {{}, {{"ts", 10}}}), "8 scans, 80 rows read, 10 returned"s);
        QCOMPARE(costOf("id", {{{"id", Test::Range, "5", "20"}}}), "full scan, 20,000 rows read, 15 returned"s);
        QVERIFY(costOf("id", {{{"host", Test::Equals, "a"}}}).starts_with("The query names the column 'host'"));
    }

    void aRangeOfNumbersPassesOverAValueThatIsNone() {
        const Sample sample = sampleOf({"id", "price"}, {{"a", "2.5"}, {"b", "n/a"}, {"c", "25"}});
        const SampleKeys keys = SampleKeys::of(sample, KeyRecipe::parse("id"), {}, {});
        QCOMPARE(readCost(sample, keys, {{{"price", Test::Range, "2", "3"}}}).rowsReturned, 1U);
    }

    void aKeyThatCannotBeTriedSparesTheOthers() {
        Design design = designOf("meter");
        design.candidates = {KeyRecipe::parse("host"), KeyRecipe::parse("id")};
        const Forecast first = forecast(design, readings(), nullptr, {});
        QVERIFY(first.candidates[0].problem.find("'host'") != std::string::npos);
        std::swap(design.layout.key, design.candidates[1]);
        QVERIFY(forecast(design, readings(), &first, {}).key.keys == first.candidates[1].keys);
    }

    void everyRuleFiresAndStaysSilent() {
        for (const std::string_view rule : keyRuleNames())
            QVERIFY(std::ranges::count(ruleCases, rule, &RuleCase::rule) > 0);
        for (const RuleCase& each : ruleCases) {
            const std::string name = fmt::format("{} on {}", each.rule, each.firesOn);
            Design design = designOf(each.firesOn);
            const Advice advice = adviceOn(design, each.rule).value_or(Advice());
            QVERIFY2(advice.evidence.find(each.evidence) != std::string::npos, (name + ": " + advice.evidence).c_str());
            QVERIFY2(!advice.reason.empty() && !advice.fix.empty(), name.c_str());
            QVERIFY2(!adviceOn(designOf(each.isSilentOn), each.rule), name.c_str());
            if (!advice.betterKey && !advice.indexKey) continue;
            design.layout.key = KeyRecipe::parse((advice.betterKey ? advice.betterKey : advice.indexKey)->text());
            QVERIFY2(!adviceOn(design, each.rule) && tried(design).keys->keyless == 0, ("the fix of " + name).c_str());
        }
    }

    // Each order brings 300 lines at once, and two lines of the first are for the same item.
    void aMendedKeyLosesNoRowAndPrefersRealFields() {
        std::vector<Texts> lines{{"o0", "2026-03-14 00:00", "i0"}};
        for (int line = 0; line < 30'000; ++line)
            lines.push_back({fmt::format("o{}", line / 300),
                             formatTime(midnight + (line / 300 * 60'000), TimeStyle::Utc),
                             fmt::format("i{}", line % 300)});
        const Sample sample = sampleOf({"order", "ts", "item"}, lines, "ts");
        const KeyRecipe key =
            mendedKey({}, sample, KeyRecipe::parse("bucket(8, order) + pad(order, 3) + time(ts)"), {});
        QCOMPARE(key.text(),
                 "bucket(8, order + time(ts) + item) + pad(order, 3) + time(ts) + pad(item, 4) + int32(_line)"s);
        const KeyForecast result = forecast({.layout = {key}}, sample, nullptr, {}).key;
        QVERIFY(result.keys->overwritten == 0 && result.simulation.verdict == Verdict::Spread);
    }

    void aLineNumberMovesIntoTheQualifierWithItsTime() {
        const Sample sample = sampleOf({"host", "ts"}, {{"a", "2026-03-14"}, {"a", "2026-03-14"}});
        const RowLayout tall{KeyRecipe::parse("bucket(8, int32(_line)) + pad(host, 4) + time(ts) + int32(_line)")};
        QCOMPARE(reshaped(tall, RowShape::Wide, 0, sample).key.text(), "pad(host, 4)"s);
    }

    void aGoodKeyGetsNoAdvice() { QVERIFY(tried(designOf("bucket(8, meter) + meter + revtime(ts)")).advice.empty()); }

    void heatThatTheSplitsCauseIsMendedThere() {
        Design design = designOf("meter + time(ts)");
        design.splits.method = SplitPlan::Method::Hex;
        design.splits = adviceOn(design, "hot-key").value().betterSplits.value();
        QVERIFY(!adviceOn(design, "hot-key"));
    }
};

QTEST_APPLESS_MAIN(SimulationTest)
#include "simulation_test.moc"
