#include "engine/model/json_text.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;
using namespace std::string_literals;

class JsonTextTest : public QObject {
    Q_OBJECT

private slots:
    void indentingChangesOnlyWhiteSpace() {
        const std::string indented = "{\n  \"z\": [\n    1.50,\n    {}\n  ],\n  \"a\": [],\n  \"a\": 1e3\n}";
        QCOMPARE(indentJson(R"({"z":[1.50,{}], "a" : [ ],"a":1e3})"), indented);
        QCOMPARE(indentJson(indented), indented);
        QCOMPARE(indentJson(" 12345678901234567890123 "), "12345678901234567890123"s);
    }

    void stringsAreLeftAlone() {
        // NOLINTNEXTLINE(modernize-raw-string-literal): moc cannot read this one raw.
        const std::string text = "\"x, {\\\"y\\\": [\\\\\"";
        QCOMPARE(indentJson("[" + text + "]"), "[\n  " + text + "\n]");
    }

    void deepNestingGrowsOnlyInProportion() {
        const std::string deep = std::string(20'000, '[') + std::string(20'000, ']');
        QVERIFY(indentJson(deep).size() < 100 * deep.size());
    }

    void brokenJsonIsRefusedWithItsPlace() {
        QVERIFY(!isJson("") && !isJson("{} x") && !isJson("\"\xFF\""));
        VERIFY_REFUSED(indentJson("{\n\"a\": }"), InvalidArgument, "line 2");
        VERIFY_REFUSED(validateJson("{}\0x"s), InvalidArgument, "NUL");
    }
};

QTEST_APPLESS_MAIN(JsonTextTest)
#include "json_text_test.moc"
