#include "engine/model/time_text.h"
#include "tests/support/checks.h"

#include <QTest>

#include <rapidcheck.h>

using namespace rowscope;
using namespace std::string_literals;

namespace {

constexpr Timestamp evening = 1'773'525'600'000; // 2026-03-14 22:00 UTC

} // namespace

class TimeTextTest : public QObject {
    Q_OBJECT

private slots:
    // Newfoundland: behind UTC, by a broken hour, with summer time. Spelled out, so no zone database is needed.
    void initTestCase() { QVERIFY(qputenv("TZ", "NST3:30NDT,M3.2.0,M11.1.0")); }

    void showsEachStyle() {
        QCOMPARE(formatTime(evening + 3551, TimeStyle::Utc), "2026-03-14 22:00:03.551 UTC"s);
        QCOMPARE(formatTime(evening, TimeStyle::Local), "2026-03-14 19:30:00.000 -02:30"s);
        QCOMPARE(formatTime(0, TimeStyle::Local, TimeUnit::Seconds), "1969-12-31 20:30:00 -03:30"s);
        QCOMPARE(formatTime(evening, TimeStyle::Raw), "1773525600000"s);
        QCOMPARE(formatTime(endOfTime, TimeStyle::Utc), "9223372036854775807"s);
    }

    void readsCommonSpellings() {
        for (const char* text : {"2026-03-14 22:00", " 2026/3/14 22:00:00 ", "2026-03-14T22:00:00.000Z",
                                 "2026-03-15 07:00 +09:00", "2026-03-14T17:00-0500", "1773525600000"})
            QCOMPARE(parseTime(text, TimeStyle::Utc), evening);
        QCOMPARE(parseTime("2026-03-14 22:00:00,5", TimeStyle::Utc), evening + 500);
        QCOMPARE(parseTime("1970-01-02", TimeStyle::Utc, TimeUnit::Seconds), 86'400);
    }

    void aTimeWithoutAZoneIsInTheStyles() {
        QCOMPARE(parseTime("2026-03-14 19:30", TimeStyle::Local), evening);
        QCOMPARE(parseTime("2026-03-14 22:00 UTC", TimeStyle::Local), evening);
    }

    void refusesWhatIsNoTime() {
        VERIFY_REFUSED(parseTime("01/02/2026", TimeStyle::Utc), InvalidArgument, "Write it like");
        for (const char* text :
             {"2026-02-29", "2026-13-01", "2026-03-14 24:00", "2026-03-14 22:00 +09:60", "2026-03-14 22:00 +90:00"})
            VERIFY_REFUSED(parseTime(text, TimeStyle::Utc), InvalidArgument, "no such time");
        VERIFY_REFUSED(parseTime("2026-03-14 22:00:00.5", TimeStyle::Utc, TimeUnit::Seconds), InvalidArgument,
                       "fraction");
    }

    void everyTimeReadsBack() {
        QVERIFY(rc::check([] {
            const auto bits = *rc::gen::resize(100, rc::gen::arbitrary<std::int64_t>());
            for (int shift = 0; shift < 64; shift += 4) {
                for (const TimeStyle style : {TimeStyle::Utc, TimeStyle::Local, TimeStyle::Raw}) {
                    for (const TimeUnit unit : {TimeUnit::Seconds, TimeUnit::Milliseconds})
                        RC_ASSERT(parseTime(formatTime(bits >> shift, style, unit), style, unit) == (bits >> shift));
                }
            }
        }));
    }
};

QTEST_APPLESS_MAIN(TimeTextTest)
#include "time_text_test.moc"
