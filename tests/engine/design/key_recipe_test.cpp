#include "awkward_bytes.h"
#include "engine/design/key_encoder.h"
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

} // namespace

class KeyRecipeTest : public QObject {
    Q_OBJECT

private slots:
    void joinsColumnsAndLiterals() {
        QCOMPARE(encoderOf(" Host+\"#\" + `unit price` + \"+\\x00\"\"\" + 名前 ").encode(fields), "h# 9+\0\"横"s);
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
    }

    void itsTextReadsBack() {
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
