#include "awkward_bytes.h"
#include "engine/model/byte_text.h"
#include "tests/support/checks.h"

#include <QTest>

#include <set>

using namespace rowscope;
using namespace std::string_literals;

class ByteTextTest : public QObject {
    Q_OBJECT

private slots:
    void textStaysText() {
        QCOMPARE(readableBytes("横浜市 서울 é"), "横浜市 서울 é"s);
        QCOMPARE(readableBytes(R"(C:\temp)"), R"(C:\temp)"s);
        QCOMPARE(readableBytes("a\tb\r\n", Lines::Many), "a\tb\r\n"s);
    }

    void whatCannotBeSeenIsEscaped() {
        QCOMPARE(readableBytes("横\n"), R"(横\x0A)"s);
        QCOMPARE(readableBytes("a\xE2\x80\x8Bz"), R"(a\xE2\x80\x8Bz)"s);
        QCOMPARE(readableBytes("é\xFF"), R"(\xC3\xA9\xFF)"s);
        QCOMPARE(readableBytes(R"(\x41)"), R"(\x5Cx41)"s);
    }

    void malformedUtf8IsNotPrintable() {
        for (const char* bytes : {"\x80", "\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE6\xA8"})
            QVERIFY2(!isPrintable(bytes), escapeBytes(bytes).c_str());
    }

    void everyFormReadsBack() {
        QVERIFY(rc::check([] {
            const Bytes bytes = *awkwardBytes();
            RC_ASSERT(unescapeBytes(escapeBytes(bytes)) == bytes);
            RC_ASSERT(fromHex(toHex(bytes)) == bytes);
            for (const Lines lines : {Lines::One, Lines::Many}) {
                RC_ASSERT(unescapeBytes(readableBytes(bytes, lines)) == bytes);
                RC_ASSERT(isPrintable(readableBytes(bytes, lines), lines));
            }
        }));
    }

    void noTwoValuesReadAlike() {
        std::vector<Bytes> values{""};
        for (std::size_t i = 0; values[i].size() < 5; ++i) {
            for (const char letter : "\\x05C\xC3\xA9\0"s) values.push_back(values[i] + letter);
        }
        std::set<std::string> texts;
        for (const Bytes& value : values) texts.insert(readableBytes(value));
        QCOMPARE(texts.size(), values.size());
    }

    void brokenEscapesAreRefused() {
        for (const char* text : {R"(\x)", R"(a\x4)", R"(\xZZ)", R"(\x-1)", R"(\x 1)"})
            VERIFY_REFUSED(unescapeBytes(text), InvalidArgument, "two hex digits");
    }

    void hexTakesSpacesAndAPrefix() {
        QCOMPARE(toHex("\x3F\xDA\0"s), "3F DA 00"s);
        QCOMPARE(fromHex(" 0x3fDA\n00 "), "\x3F\xDA\0"s);
        VERIFY_REFUSED(fromHex("3F D"), InvalidArgument, "not hex");
    }

    void shorteningKeepsCharactersWhole() {
        QCOMPARE(Bytes(leadingBytes("a横浜", 6)), "a横"s);
        QCOMPARE(Bytes(leadingBytes("😀", 3)), ""s);
        QCOMPARE(quote(Bytes(81, 'a')), "'" + Bytes(80, 'a') + "…'");
    }

    void numbersMustFillTheTextAndFit() {
        QCOMPARE(parseNumber<int>("+7"), std::optional(7));
        for (const char* text : {"", "+", "+-7", "7 ", "7x", "2147483648"}) QVERIFY2(!parseNumber<int>(text), text);
    }

    // Store files hold these hashes. The value is XXH3's own for no input.
    void theHashNeverChanges() { QCOMPARE(hashBytes(""), std::uint64_t{0x2D06800538D394C2}); }
};

QTEST_APPLESS_MAIN(ByteTextTest)
#include "byte_text_test.moc"
