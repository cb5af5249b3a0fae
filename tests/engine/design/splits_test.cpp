#include "engine/design/key_axis.h"
#include "engine/design/key_encoder.h"
#include "engine/design/sample_keys.h"
#include "engine/design/sizing.h"
#include "engine/design/split_algorithms.h"
#include "engine/design/split_review.h"
#include "engine/model/byte_text.h"
#include "engine/model/quantity_text.h"
#include "tests/support/checks.h"

#include <QTest>

#include <random>
#include <set>

using namespace rowscope;
using namespace std::string_literals;

namespace {

using Method = SplitPlan::Method;
using Verdict = SplitReview::Verdict;

const SplitPlan evenOverHex{
    .method = Method::EvenBytes, .regions = 10, .first = Bytes(16, '0'), .last = Bytes(16, 'f')};

std::string joined(const std::vector<Bytes>& keys) {
    std::string text;
    for (const Bytes& key : keys) text.append(text.empty() ? "" : " ").append(escapeBytes(key));
    return text;
}

// A letter for each region: it has rows, is empty, or is unreachable.
std::string picture(const SplitReview& review) {
    std::string text;
    for (const SplitReview::Region& region : review.regions) {
        text += region.rows > 0 ? '#' : '.';
        if (!region.isReachable) text.back() = 'x';
    }
    return text;
}

std::string fixNames(const SplitReview& review) {
    std::string text;
    for (const SplitFix& fix : review.fixes) text.append(text.empty() ? "" : " ").append(nameOf(fix.plan.method));
    return text;
}

bool says(std::string_view text, std::string_view words) {
    return text.find(words) != std::string_view::npos;
}

SplitPlan stating(SplitPlan plan, std::string_view alphabet, std::size_t length = 0) {
    plan.alphabet = parseAlphabet(alphabet);
    plan.keyLength = length;
    return plan;
}

SplitReview reviewOf(const SplitPlan& plan, std::string_view recipe = {}) {
    return reviewSplits(plan, recipe.empty() ? KeyRecipe() : KeyRecipe::parse(recipe), nullptr, nullptr);
}

// A sample with the one field "id".
struct Ids {
    Ids(std::string_view recipe, std::size_t count, const std::function<Bytes(std::size_t)>& idOf) {
        SampleBuilder builder({"id"}, {});
        for (std::size_t i = 0; i < count; ++i) builder.add(std::vector{idOf(i)}, "ids", i + 2);
        sample = builder.finish({}, {});
        keys = SampleKeys::of(sample, KeyRecipe::parse(recipe), {}, {});
    }

    SplitReview review(const SplitPlan& plan) const { return reviewSplits(plan, keys.recipe, &sample, &keys); }

    Sample sample;
    SampleKeys keys;
};

Bytes hexId(std::size_t i) {
    return fmt::format("{:016x}", hashBytes(std::to_string(i)));
}

Bytes numberId(std::size_t i) {
    return std::to_string(i);
}

// All that a part gives for texts of up to four letters, or for small numbers.
std::set<Bytes> outputsOf(const KeyPart& part, BytesView alphabet) {
    std::vector<Bytes> texts{""};
    for (std::size_t i = 0; texts[i].size() < 4; ++i) {
        for (const char letter : alphabet) texts.push_back(texts[i] + letter);
    }
    const KeyEncoder encoder({{part}}, std::vector<std::string>{"text", "n"});
    std::set<Bytes> outputs;
    for (std::size_t i = 0; i < texts.size(); ++i) {
        const std::string number = std::to_string(i);
        Bytes output;
        if (encoder.tryAppend(0, std::vector<BytesView>{texts[i], number, "", ""}, output)) outputs.insert(output);
    }
    return outputs;
}

std::set<Bytes> allKeysOf(const KeyRecipe& recipe, const SplitPlan& stated) {
    std::set<Bytes> keys{""};
    for (const KeyPart& part : recipe.parts) {
        std::set<Bytes> longer;
        for (const Bytes& output : outputsOf(part, stated.alphabet)) {
            // Later bytes decide nothing among boundaries of three and lengths of four.
            for (const Bytes& key : keys) longer.insert((key + output).substr(0, 5));
        }
        keys = std::move(longer);
    }
    std::erase_if(keys,
                  [&](BytesView key) { return key.empty() || (stated.keyLength && key.size() != stated.keyLength); });
    return keys;
}

// At, just before and just after some of the keys' starts.
std::set<Bytes> boundariesNear(const std::set<Bytes>& keys, std::mt19937& random) {
    const std::vector<Bytes> list(keys.begin(), keys.end());
    std::set<Bytes> boundaries{""};
    for (int i = 0; i < 12; ++i) {
        Bytes key = list[random() % list.size()].substr(0, 1 + (random() % 3));
        if (key.size() < 3 && random() % 4 == 0) key += '\0';
        key.back() = static_cast<char>(key.back() + (random() % 3) - 1);
        boundaries.insert(key);
    }
    return boundaries;
}

} // namespace

class SplitsTest : public QObject {
    Q_OBJECT

private slots:
    // What HBase 2.6 answered. cluster_splits_test asks it again, for many more.
    void methodsGiveTheKeysOfHBase() {
        QCOMPARE(joined(hexSplits(7)), "24924924 49249248 6db6db6c 92492490 b6db6db4 db6db6d8"s);
        QCOMPARE(joined(decimalSplits(7)), "14285714 28571428 42857142 57142856 71428570 85714284"s);
        QCOMPARE(escapeBytes(uniformSplits(7).back()), R"(\xDBm\xB6\xDBm\xB6\xDBl)"s);
        QCOMPARE(joined(hexSplits(4, "10", "0FF")), "04c 088 0c4"s);
        QCOMPARE(joined(evenByteSplits(6, "a", "b")), R"(a\x00 a@ a\x80 a\xC0 b\x00)"s);
        QVERIFY(hexSplits(1).empty() && uniformSplits(1).empty());
        QCOMPARE(uniformSplits(maxRegionsPerTable).size(), maxRegionsPerTable - 1);
    }

    void refusesWhatCannotBeSplit() {
        VERIFY_REFUSED(hexSplits(0), InvalidArgument, "1 to 100,000 regions");
        VERIFY_REFUSED(uniformSplits(100'001), InvalidArgument, "not 100,001");
        VERIFY_REFUSED(hexSplits(17, "0", "f"), InvalidArgument, "fewer than 17 numbers");
        VERIFY_REFUSED(decimalSplits(4, "0", "ff"), InvalidArgument, "not a decimal number");
        VERIFY_REFUSED(decimalSplits(4, "100", "99"), InvalidArgument, "must come before");
        VERIFY_REFUSED(evenByteSplits(2, "a", "b"), InvalidArgument, "at least 3");
        VERIFY_REFUSED(evenByteSplits(4, "", "b"), InvalidArgument, "a first and a last key");
        VERIFY_REFUSED(evenByteSplits(3, "b", "b"), InvalidArgument, "must come before");
        VERIFY_REFUSED(evenByteSplits(100'000, "a", Bytes(30'000, 'b')), InvalidArgument, "shorter keys");
        VERIFY_REFUSED(splitKeysOf({.method = Method::Quantiles}, nullptr), InvalidArgument, "need a sample");
        VERIFY_REFUSED(splitKeysOf({.method = Method::Buckets}, KeyRecipe::parse("id + salt(4)")), InvalidArgument,
                       "starts with bucket");
        VERIFY_REFUSED(splitMethodNamed("even"), InvalidArgument, "not a split method");
        QVERIFY(splitMethodNamed(nameOf(Method::EvenBytes)) == Method::EvenBytes);
    }

    void bucketsGetARegionEach() {
        QCOMPARE(joined(splitKeysOf({}, KeyRecipe::parse("bucket(4, id) + id"))), R"(\x01 \x02 \x03)"s);
        QCOMPARE(joined(splitKeysOf({.regions = 99}, KeyRecipe::parse("\"u\" + hex(mod(3, id)) + id"))), "u01 u02"s);
        QVERIFY(splitKeysOf({}, nullptr).empty());
    }

    void quantilesAreShortAndDivideDistinctRowsEvenly() {
        const Ids ids("id", 3000, [](std::size_t i) { return hexId(i < 1000 ? i : 0); });
        const SplitReview review = ids.review({.regions = 8});
        for (const SplitReview::Region& region : review.regions) QCOMPARE(region.rows, 125U);
        for (const Bytes& key : review.splitKeys) QVERIFY(key.size() <= 5);
        QCOMPARE(review.records, 1000U);
        QVERIFY(review.verdict == Verdict::Good && review.fixes.empty());

        QCOMPARE(joined(Ids("int32(id) + id", 512, numberId).review({.regions = 2}).splitKeys), R"(\x00\x00\x01\x00)"s);
        const Ids cities("id", 2, [](std::size_t i) { return i == 0 ? "東城" : "西城"; });
        QCOMPARE(cities.review({}).splitKeys, std::vector<Bytes>{"西"});
    }

    void evenBytesOverHexKeysLeaveFiveRegionsUnreachable() {
        std::vector<int> firstBytes;
        for (const Bytes& key : splitKeysOf(evenOverHex, nullptr)) firstBytes.push_back(key.front());
        QCOMPARE(firstBytes, (std::vector{48, 54, 61, 68, 75, 82, 88, 95, 102}));

        QVERIFY(reviewOf(evenOverHex).verdict == Verdict::Unknown);
        QCOMPARE(picture(reviewOf(stating(evenOverHex, "0-9a-f"))), "...xxxxx.."s);
        const SplitReview review = reviewOf(stating(evenOverHex, "0-9a-f", 16));
        QCOMPARE(picture(review), "x..xxxxx.."s);
        QCOMPARE(review.headline, "6 regions can never hold a row"s);
        QCOMPARE(fixNames(review), "hex"s);
        QCOMPARE(picture(reviewOf(review.fixes[0].plan)), ".........."s);
        QCOMPARE(picture(reviewOf(evenOverHex, "hex(md5(id, 8))")), "x..xxxxx.."s);
    }

    void aSampleShowsItsAlphabetOnlyWhenThatIsPlain() {
        const Ids ids("id", 500, hexId);
        const SplitReview review = ids.review(evenOverHex);
        QCOMPARE(picture(review), "x##xxxxx#."s);
        QVERIFY(review.detail.starts_with("In the sample, 'id' uses only 0-9a-f and is always 16 long."));
        QCOMPARE(fixNames(review), "hex quantiles"s);
        QCOMPARE(picture(ids.review(stating(evenOverHex, "0-9a-f"))), ".##xxxxx#."s);

        QCOMPARE(Ids("id", 5, hexId).review(evenOverHex).unreachable, 0U);
        const SplitReview text = Ids("id", 500, [](std::size_t i) { return hexId(i) + '-'; }).review(evenOverHex);
        QVERIFY(text.verdict == Verdict::Empty);
        QCOMPARE(picture(text), ".##.....#."s);
    }

    void whatTheSampleDisprovesIsNotBelieved() {
        const SplitReview review = Ids("id", 500, hexId).review(stating(evenOverHex, "0-9", 8));
        QCOMPARE(review.unreachable, 0U);
        QVERIFY(says(review.detail, "also holds a-f") && says(review.detail, "has a key of 16 bytes"));
        QVERIFY(says(reviewOf(stating(evenOverHex, "", 3), "int64(id)").detail, "no key can be that long"));
    }

    void theFixSuitsTheKeys() {
        const SplitPlan uniform{.method = Method::Uniform, .regions = 4};
        QCOMPARE(fixNames(reviewOf(uniform, "salt(4) + id")), "buckets"s);
        QCOMPARE(fixNames(reviewOf(uniform, "reverse(zeropad(id, 8))")), "decimal"s);
        QCOMPARE(joined(reviewOf(stating(uniform, "a-z")).fixes.at(0).plan.keys), "gn n tn"s);
        QCOMPARE(joined(reviewOf(uniform, "\"u\" + hex(md5(id))").fixes.at(0).plan.keys), "u4 u8 uc"s);
        QCOMPARE(picture(reviewOf(uniform, "time(id)")), ".xx."s);
        QCOMPARE(fixNames(reviewOf(uniform, "time(id)")), ""s);
        QCOMPARE(fixNames(Ids("zeropad(id, 8)", 100, numberId).review(uniform)), "quantiles"s);

        const SplitPlan many{.method = Method::Uniform, .regions = 400};
        QCOMPARE(fixNames(Ids("id", 500, hexId).review(many)), "hex quantiles"s);

        const SplitReview skewed = Ids("md5(id)", 2000, numberId).review({.method = Method::Hex, .regions = 4});
        QVERIFY(skewed.verdict == Verdict::Uneven);
        QCOMPARE(fixNames(skewed), "uniform quantiles"s);
    }

    void reachEqualsBruteForce() {
        const std::vector<std::string> parts{"text",
                                             "text",
                                             "\"b\"",
                                             R"("\xFF")",
                                             "pad(text, 2)",
                                             "pad(text + \"c\", 3)",
                                             "reverse(pad(text, 2))",
                                             "reverse(text + \"c\")",
                                             "hex(text)",
                                             "hex(pad(text, 1))",
                                             "mod(3, n)",
                                             "hex(mod(20, n))",
                                             "reverse(hex(mod(20, n)))",
                                             "zeropad(n, 1)",
                                             "revdomain(text)"};
        const std::vector<Bytes> alphabets{"ac", "bc", "\0a"s, "a\xFF", "09"};
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
        std::map<bool, int> answers;
        for (int round = 0; round < 1500; ++round) {
            std::string text = "text";
            for (std::size_t n = random() % 4; n > 0; --n) text += " + " + parts[random() % parts.size()];
            KeyRecipe recipe = KeyRecipe::parse(text);
            if (recipe.parts.size() > 1) recipe.parts.erase(recipe.parts.begin());
            const SplitPlan stated{.alphabet = alphabets[random() % alphabets.size()],
                                   .keyLength = random() % 2 == 0 ? 0 : 1 + (random() % 4)};
            const std::set<Bytes> keys = allKeysOf(recipe, stated);
            const KeySpace space = KeySpace::of(recipe, stated, nullptr, nullptr);
            QCOMPARE(space.conflict().empty(), !keys.empty());
            if (keys.empty()) continue;
            const std::set<Bytes> boundaries = boundariesNear(keys, random);
            for (const Bytes& start : boundaries) {
                const auto least = keys.lower_bound(start);
                for (const Bytes& end : boundaries) {
                    const bool expected = least != keys.end() && (end.empty() || *least < end);
                    answers[expected] += end.empty() || start < end ? 1 : 0;
                    if (space.reaches(start, end) == expected) continue;
                    QFAIL(fmt::format("round {}: {} from {} to {}", round, recipe.text(), quote(start), quote(end))
                              .c_str());
                }
            }
        }
        QVERIFY(answers[true] > 2000 && answers[false] > 2000);
    }

    void theMostExtremeTimesAreWithinReach() {
        for (const char* text : {"time(t)", "time(t, 5200w)", "offset(t, 7w)", "revtime(t)"}) {
            const KeyEncoder encoder(KeyRecipe::parse(text), std::vector<std::string>{"t"});
            const KeySpace space = KeySpace::of(encoder.recipe(), {}, nullptr, nullptr);
            for (const char* time : {"0001-01-01 00:00 +14:00", "0", "9999-12-31 23:59:59.999 -12:00"}) {
                Bytes key;
                const bool fits = encoder.tryAppend(0, std::vector<BytesView>{time, "", ""}, key);
                QVERIFY(fits ? space.reaches(key, keyAfter(key)) : text == "revtime(t)"s);
            }
        }
    }

    void aHugeRecipeIsJudgedGenerously() {
        const KeyRecipe recipe = KeyRecipe::parse("hex(hex(pad(pad(a, 7000) + b, 8000)))");
        QVERIFY(KeySpace::of(recipe, {}, nullptr, nullptr).reaches("3", "4"));
    }

    void anAxisPlacesKeysAndFindsThemAgain() {
        const auto keys = std::make_shared<const SampleKeys>(Ids("\"u\" + id", 500, hexId).keys);
        const KeyAxis bytes(KeyAxis::Scale::ByteValue, keys, {"u8"});
        QCOMPARE(bytes.prefix(), "u"s);
        QCOMPARE(bytes.bins().size(), std::size_t{'f' - '0' + 1});
        QCOMPARE(bytes.keyAt(bytes.positionOf("u8") + 0.001, 0.002), "u8"s);
        QVERIFY(bytes.positionOf("a") == 0 && bytes.positionOf("z") == 1);
        const KeyAxis order(KeyAxis::Scale::SampleOrder, keys, {});
        QCOMPARE(keys->rowsBefore(order.keyAt(0.5, 0)), 250U);
        QCOMPARE(keys->rowsBefore(order.keyAt(-1, 0)), 1U);
        for (const KeyAxis* axis : {&bytes, &order}) {
            std::uint64_t total = 0;
            for (const KeyAxis::Bin& bin : axis->bins()) total += bin.count;
            QCOMPARE(total, 500U);
        }
        // Keys that are hard to tell apart still get an axis.
        for (const std::vector<Bytes>& splits :
             {std::vector<Bytes>{}, {"a"}, {"a", "a\0"s}, {"\xFF", Bytes(9, '\xFF')}}) {
            const KeyAxis axis(KeyAxis::Scale::SampleOrder, nullptr, splits);
            QVERIFY(!axis.bins().empty() && !axis.keyAt(0, 0).empty() && axis.keyAt(0, 0) <= axis.keyAt(1, 0));
        }
    }

    void alphabetsAreWrittenWithRanges() {
        QCOMPARE(parseAlphabet("a-f0-9"), Bytes(hexAlphabet));
        QCOMPARE(parseAlphabet(R"(-_\x00-\x02)"), "\0\1\2-_"s);
        for (const Bytes& alphabet : {"+-/"s, " ,-.ab"s, "[]"s, "[\\]"s, "\0\xFE\xFF"s})
            QCOMPARE(parseAlphabet(alphabetText(alphabet)), alphabet);
        VERIFY_REFUSED(parseAlphabet("f-a"), InvalidArgument, "Write a-f");
        VERIFY_REFUSED(parseAlphabet("[0-9]"), InvalidArgument, "without its brackets");
        VERIFY_REFUSED(parseAlphabet("а-я"), InvalidArgument, "single bytes");
    }

    void sizesACluster() {
        const Sizing sizing = sizingOf({.dataBytes = 4000 * gibibyte}, 1);
        QCOMPARE(sizing.regionsByMemory, 396U);
        QCOMPARE(sizing.regionsByData, 400U);
        QCOMPARE(sizing.steps[0].working, "4 × 31 GB × 0.4 / (128 MB × 1)"s);
        QCOMPARE(sizing.steps[1].working, "4,000 GB / 10 GB"s);
        QVERIFY(!sizing.fits() && sizing.verdict.ends_with("Use 5 servers, or regions of 11 GB."));
        QCOMPARE(regionsByMemory({}, 3), 132U);

        const Sizing large = sizingOf({.heapBytes = 32 * gibibyte, .regionBytes = 20 * gibibyte}, 1);
        QCOMPARE(large.diskPerServer, parseSize("6TB"));
        QVERIFY(large.fits() && large.workers == 4 && large.notes.size() == 1);
        QCOMPARE(sizingOf({.dataBytes = 1}, 1).regions, 4U);
        QCOMPARE(regionsByMemory({.servers = 1, .heapBytes = 100 * gibibyte, .memstoreShare = 0.29}, 1), 232U);
        QCOMPARE(exactSize(parseSize("1.5TB")), "1.5 TB"s);
    }

    void refusesFiguresThatNoClusterHas() {
        VERIFY_REFUSED(sizingOf({.servers = 0}, 1), InvalidArgument, "number of servers");
        VERIFY_REFUSED(sizingOf({.memstoreShare = 40}, 1), InvalidArgument, "0.01 to 0.8");
        VERIFY_REFUSED(sizingOf({.flushBytes = 0}, 1), InvalidArgument, "flush size");
        VERIFY_REFUSED(sizingOf({.regionBytes = 0}, 1), InvalidArgument, "region size");
        VERIFY_REFUSED(sizingOf({}, 0), InvalidArgument, "families");
    }
};

QTEST_APPLESS_MAIN(SplitsTest)
#include "splits_test.moc"
