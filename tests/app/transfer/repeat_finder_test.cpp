#include "app/transfer/repeat_finder.h"
#include "tests/support/checks.h"

#include <QTemporaryDir>
#include <QTest>

#include <rapidcheck.h>

using namespace rowscope;

class RepeatFinderTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithAMapWhateverItsMemory() {
        QVERIFY(rc::check([](const std::vector<std::uint8_t>& keys) {
            RepeatFinder finder(*rc::gen::inRange(1, 40));
            std::map<int, std::uint64_t> firstLines;
            Repeats expected;
            std::uint64_t line = 0;
            for (const int key : keys) {
                finder.add(std::to_string(key), ++line);
                if (!firstLines.emplace(key, line).second && expected.count++ == 0)
                    expected = {line, firstLines[key], 1};
            }
            const Repeats found = finder.find({}).value_or(Repeats());
            RC_ASSERT(found.count == expected.count);
            RC_ASSERT(found.line == expected.line);
            RC_ASSERT(found.earlierLine == expected.earlierLine);
        }));
    }

    void anUnusableTemporaryFolderIsNamed() {
        const QTemporaryDir folder;
        qputenv("TMPDIR", folder.filePath("missing").toUtf8());
        RepeatFinder finder(1);
        finder.add("a", 1);
        VERIFY_REFUSED(finder.add("b", 2), Io, "TMPDIR");
    }
};

QTEST_APPLESS_MAIN(RepeatFinderTest)
#include "repeat_finder_test.moc"
