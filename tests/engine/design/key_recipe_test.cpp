#include "awkward_bytes.h"
#include "engine/design/key_encoder.h"
#include "engine/model/byte_text.h"
#include "engine/model/quantity_text.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;
using namespace std::string_literals;

namespace {

const std::vector<std::string> names{"Host", "unit price", "名前", "id", "ID"};
const std::vector<Bytes> fields{"h", " 9", "横", "small", "large"};

KeyEncoder encoderOf(std::string_view recipe) {
    return {KeyRecipe::parse(recipe), names};
}

std::string hexOf(std::string_view recipe, const std::string& value) {
    const std::vector<std::string> name{"v"};
    return toHex(KeyEncoder(KeyRecipe::parse(recipe), name).encode(std::vector{value}, {"day", 258}));
}

constexpr Timestamp evening = 1'773'525'600'000; // 2026-03-14 22:00 UTC

} // namespace

class KeyRecipeTest : public QObject {
    Q_OBJECT

private slots:
    void joinsColumnsAndLiterals() {
        QCOMPARE(encoderOf(" Host+\"#\" + `unit price` + \"+\\x00\"\"\" + 名前 ").encode(fields), "h# 9+\0\"横"s);
    }

    void eachFunctionGivesItsBytes() {
        QCOMPARE(hexOf("pad(v, 4)", "横"), "E6 A8 AA 00"s);
        QCOMPARE(hexOf("zeropad(v, 3)", "7.0"), toHex("007"));
        QCOMPARE(hexOf("int8(v) + int16(v) + int32(v)", "-2"), "FE FF FE FF FF FF FE"s);
        QCOMPARE(hexOf("int64(v)", "9007199254740993"), "00 20 00 00 00 00 00 01"s);
        QCOMPARE(hexOf("time(v)", "1970-01-01 00:00:01"), "00 00 00 00 00 00 03 E8"s);
        QCOMPARE(hexOf("time(v, 1s) + offset(v, 1s)", "1969-12-31 23:59:59.002"),
                 "FF FF FF FF FF FF FC 18 00 00 00 02"s);
        QCOMPARE(hexOf("revtime(v)", "1970-01-01 00:00:00.001"), "7F FF FF FF FF FF FF FE"s);
        QCOMPARE(hexOf("reverse(v + \"!\")", "abc"), toHex("!cba"));
        QCOMPARE(hexOf("revdomain(v)", "www.hitachi.co.jp"), toHex("jp.co.hitachi.www"));
        QCOMPARE(hexOf("hex(md5(v))", "abc"), toHex("900150983cd24fb0d6963f7d28e17f72"));
        QCOMPARE(hexOf("md5(v, 2) + bucket(251, v)", "abc"), toHex("\x90\x01"s + static_cast<char>(0x90015098 % 251)));
        QCOMPARE(hexOf("mod(8, v)", "-1"), "07"s);
        QCOMPARE(hexOf("mod(7, time(v, 1s))", "1970-01-01 00:00:01.5"), "06"s);
        QCOMPARE(hexOf("_file + int16(_line)", ""), "64 61 79 01 02"s);
    }

    void aSaltDependsOnlyOnFileAndLine() {
        const KeyEncoder encoder = encoderOf("salt(4) + id");
        std::map<char, int> counts;
        for (std::uint64_t line = 0; line < 1000; ++line) ++counts[encoder.encode(fields, {"a", line}).front()];
        QCOMPARE(counts.size(), 4U);
        QVERIFY(counts[0] > 200 && counts[3] > 200);
        // A rerun by a later release must land on the same rows.
        QCOMPARE(hexOf("salt(256) + v", "1"), "73 31"s);
        QCOMPARE(hexOf("salt(256) + v", "2"), "73 32"s);
    }

    void aValueThatDoesNotFitIsRefused() {
        VERIFY_REFUSED(hexOf("pad(v, 2)", "abc"), InvalidArgument, "pad(v, 2) cannot hold 'abc', which is longer");
        VERIFY_REFUSED(hexOf("zeropad(v, 2)", "100"), InvalidArgument, "more digits");
        VERIFY_REFUSED(hexOf("zeropad(v, 2)", "-1"), InvalidArgument, "negative");
        VERIFY_REFUSED(hexOf("int8(v)", "128"), InvalidArgument, "wider integer");
        for (const char* unsure : {"1.5", "1.000", "1,000", "1e3"})
            VERIFY_REFUSED(hexOf("int32(v)", unsure), InvalidArgument, "not a whole number");
        VERIFY_REFUSED(hexOf("int32(v)", ""), InvalidArgument, "v is empty");
        VERIFY_REFUSED(hexOf("revtime(v)", "1969-01-01"), InvalidArgument, "before 1970");
    }

    void everySpellingOfATimeIsTheSameTime() {
        for (const char* text : {"2026-03-14 22:00",
                                 "2026-03-14T22:00:00Z",
                                 " 2026/3/14 22:00:00.000 ",
                                 "14.03.2026 22:00",
                                 "14/03/2026 22:00",
                                 "3/14/2026 10:00 PM",
                                 "14 Mar 2026 22:00:00 GMT",
                                 "March 14, 2026 10:00:00 pm",
                                 "14-MAR-2026 22:00",
                                 "Sat, 14 Mar 2026 17:00:00 -0500",
                                 "15/Mar/2026:07:00:00 +0900",
                                 "2026-03-15 03:30:00.000000+05:30",
                                 "2026年3月14日 22:00",
                                 "2026년 3월 14일 22:00",
                                 "20260314T220000Z",
                                 "20260314220000",
                                 "1773525600",
                                 "1773525600.0",
                                 "1773525600000",
                                 "1773525600000000"})
            QVERIFY2(TimeReader().tryRead(text) == evening, text);
    }

    void aTimeThatCouldBeTwoIsRefused() {
        VERIFY_REFUSED(TimeReader().read("03/04/2026"), InvalidArgument, "day or the month first");
        VERIFY_REFUSED(TimeReader().read("14/03/26"), InvalidArgument, "four digits");
        VERIFY_REFUSED(TimeReader().read("45730"), InvalidArgument, "seconds or milliseconds");
        VERIFY_REFUSED(TimeReader().read("2026-02-30"), InvalidArgument, "no such time");
        VERIFY_REFUSED(TimeReader().read("2026-03-14 22:00 CST"), InvalidArgument, "not a time");
        QCOMPARE(TimeReader({.dateOrder = DateOrder::DayFirst}).read("03/04/2026"), TimeReader().read("2026-04-03"));
        QCOMPARE(TimeReader({.dateOrder = DateOrder::MonthFirst}).read("03/04/2026"), TimeReader().read("2026-03-04"));
    }

    void aZoneServesTimesThatNameNone() {
        QCOMPARE(TimeReader({"Asia/Tokyo"}).read("2026-03-15 07:00"), evening);
        QCOMPARE(TimeReader({"Asia/Tokyo"}).read("2026-03-14 22:00Z"), evening);
        QCOMPARE(TimeReader({"-05:00"}).read("2026-03-14 17:00:00.250"), evening + 250);
        QCOMPARE(TimeReader({"America/New_York"}).read("2026-03-14 18:00"), evening);
        VERIFY_REFUSED(TimeReader({"Tokio"}), InvalidArgument, "no time zone 'Tokio'");
    }

    void sizesReadBack() {
        QCOMPARE(parseSize("4,000 gb"), std::uint64_t{4000} << 30);
        QCOMPARE(formatSize(parseSize("1.5T")), "1.5 TB"s);
        QCOMPARE(formatSize((1 << 20) - 1), "1 MB"s);
        VERIFY_REFUSED(parseSize("1,5GB"), InvalidArgument, "not a size");
    }

    void letterCaseMattersOnlyWhereItDecides() {
        QCOMPARE(encoderOf("hOST").recipe().text(), "Host"s);
        QCOMPARE(encoderOf("ID + id").encode(fields), "largesmall"s);
        VERIFY_REFUSED(encoderOf("Id"), InvalidArgument, "'Id', but the columns are 'Host', 'unit price'");
    }

    void onlyABareColumnIsTheWholeKey() {
        QVERIFY(encoderOf("id").soleField() == 3U);
        QVERIFY(!encoderOf("id + Host").soleField());
    }

    void mistakesAreExplained() {
        VERIFY_REFUSED(KeyRecipe::parse("unit price"), InvalidArgument, "backquotes");
        VERIFY_REFUSED(KeyRecipe::parse("a,b"), InvalidArgument, "needs a + before ',b'");
        VERIFY_REFUSED(KeyRecipe::parse("a +"), InvalidArgument, "at its end");
        VERIFY_REFUSED(KeyRecipe::parse("a + `b"), InvalidArgument, "does not close");
        VERIFY_REFUSED(KeyRecipe::parse("\"id\""), InvalidArgument, "names no column");
        VERIFY_REFUSED(KeyRecipe::parse("sha1(a)"), InvalidArgument, "calls 'sha1'");
        VERIFY_REFUSED(KeyRecipe::parse("bucket(host, 8)"), InvalidArgument, "like bucket(8, host)");
        VERIFY_REFUSED(KeyRecipe::parse("pad(host)"), InvalidArgument, "like pad(host, 16)");
        VERIFY_REFUSED(KeyRecipe::parse("int32(a + b)"), InvalidArgument, "calls int32 wrongly");
        VERIFY_REFUSED(KeyRecipe::parse("bucket(257, a)"), InvalidArgument, "from 1 to 256");
        VERIFY_REFUSED(KeyRecipe::parse("time(a, 1y)"), InvalidArgument, "not a period");
        VERIFY_REFUSED(KeyRecipe::parse("salt(4)"), InvalidArgument, "names no column");
        VERIFY_REFUSED(KeyRecipe::parse("hex(pad(a, 20000))"), InvalidArgument, "32,767 bytes");
        VERIFY_REFUSED(KeyRecipe::parse("hex(hex(hex(hex(hex(hex(hex(a)))))))"), InvalidArgument, "deep");
    }

    void itsTextReadsBack() {
        const std::string all = "salt(2) + mod(8, time(a, 90m)) + hex(md5(a + \"#\", 4)) + md5(b) + offset(a, 1d)";
        QCOMPARE(KeyRecipe::parse(all).text(), all);
        QVERIFY(rc::check([] {
            const KeyRecipe recipe{{{KeyPart::Kind::Column, *awkwardBytes()},
                                    {KeyPart::Kind::Literal, *awkwardBytes()},
                                    {KeyPart::Kind::Column, "`" + *awkwardBytes()}}};
            RC_ASSERT(KeyRecipe::parse(recipe.text()) == recipe);
        }));
    }
};

QTEST_APPLESS_MAIN(KeyRecipeTest)
#include "key_recipe_test.moc"
