#include "app/transfer/repeat_finder.h"
#include "tests/support/checks.h"

#include <QTemporaryDir>
#include <QTest>

#include <rapidcheck.h>

#include <set>

using namespace rowscope;

class RepeatFinderTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithAMapWhateverItsMemory() {
        QVERIFY(rc::check([](const std::vector<std::uint8_t>& lines, bool keepsFirst) {
            RepeatFinder finder(keepsFirst ? RepeatedKeys::KeepFirst : RepeatedKeys::KeepLast,
                                *rc::gen::inRange(1, 40));
            std::map<int, std::uint64_t> latest;
            std::map<int, std::uint64_t> kept;
            std::set<int> keys;
            std::map<std::uint64_t, std::uint64_t> expected;
            for (std::uint64_t place = 0; place < lines.size(); ++place) {
                const int cell = lines[place] % 48;
                finder.add(std::to_string(cell / 4), std::to_string(cell % 4), place);
                keys.insert(cell / 4);
                if (latest.contains(cell)) expected[place] = latest[cell];
                if (!latest.contains(cell) || !keepsFirst) kept[cell] = place;
                latest[cell] = place;
            }
            std::map<std::uint64_t, std::uint64_t> found;
            const KeyCounts counts =
                finder.find([&found](const Repeat& repeat) { found[repeat.place] = repeat.earlierPlace; }, {});
            RC_ASSERT(found == expected);
            RC_ASSERT(counts.lines == lines.size() && counts.rows == keys.size() && counts.repeats == expected.size());
            for (std::uint64_t place = 0; place < lines.size(); ++place) {
                const bool isLeftOut = finder.isLeftOut(place);
                RC_ASSERT(isLeftOut == (kept[lines[place] % 48] != place));
            }
        }));
    }

    void anUnusableTemporaryFolderIsNamed() {
        const QTemporaryDir folder;
        qputenv("TMPDIR", folder.filePath("missing").toUtf8());
        RepeatFinder finder(RepeatedKeys::Refuse, 1);
        finder.add("a", "", 1);
        VERIFY_REFUSED(finder.add("b", "", 2), Io, "TMPDIR");
    }
};

QTEST_APPLESS_MAIN(RepeatFinderTest)
#include "repeat_finder_test.moc"
