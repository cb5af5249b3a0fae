#include "engine/storage/write_ahead_log.h"
#include "tests/connectors/support/scratch_folder.h"
#include "tests/engine/support/watched_disk.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;

class WriteAheadLogTest : public QObject {
    Q_OBJECT

    std::optional<ScratchFolder> m_scratch;
    WatchedDisk m_disk;
    std::string m_replayed;

    NumberedFiles folder() { return {m_disk, *m_scratch / ".", ".log"}; }
    Path segment(SegmentNumber number) { return folder().pathOf(number); }

    WriteAheadLog open(SegmentNumber first = 0) {
        m_replayed.clear();
        return {folder(), first, [this](SegmentNumber, BytesView record) { m_replayed.append(record) += ';'; }};
    }

    std::string replayed(SegmentNumber first = 0) {
        open(first);
        return m_replayed;
    }

    void failOn(std::vector<DiskStep> steps) {
        m_disk.beforeStep = [failing = std::move(steps)](DiskStep step, const Path& path) {
            if (std::ranges::count(failing, step) > 0) WatchedDisk::failAsFull(path);
        };
    }

private slots:
    void init() {
        m_scratch.emplace();
        failOn({});
    }

    void replaysItsSegmentsInOrder() {
        WriteAheadLog log = open();
        for (const char* record : {"a", "b", "c"}) {
            log.append(record);
            log.startSegment();
        }
        QCOMPARE(replayed(), "a;b;c;");
        log.removeSegmentsBefore(2);
        QCOMPARE(replayed(2), "b;c;");
        QCOMPARE(replayed(3), "c;");
        QVERIFY(folder().numbers() == std::vector<SegmentNumber>({3, 4}));
    }

    void aTailTornAtAnyByteIsCutOff() {
        open().append("kept");
        const std::size_t soundSize = readFile(segment(1)).size();
        open().append("torn");
        const Bytes whole = readFile(segment(1));
        for (std::size_t size = 0; size < whole.size(); ++size) {
            writeFile(segment(1), whole.substr(0, size));
            open().append("next");
            QCOMPARE(replayed(), size < soundSize ? "next;" : "kept;next;");
        }
    }

    void aTornRecordThatHoldsALogIsStillJustTorn() {
        open().append("kept");
        open().append(readFile(segment(1)) + "and more");
        std::filesystem::resize_file(segment(1), std::filesystem::file_size(segment(1)) - 1);
        QCOMPARE(replayed(), "kept;");
    }

    void damageToAnyByteBeforeTheSealIsRefused() {
        WriteAheadLog log = open();
        log.append("first");
        log.append("last");
        const std::size_t size = log.byteSize();
        log.seal();
        for (std::size_t offset = 0; offset < size; ++offset) {
            flipByte(segment(1), offset);
            const bool isVersion = offset >= 8 && offset < 12;
            QCOMPARE(unlessRefused([&] { open(); }, isVersion ? ErrorKind::Unsupported : ErrorKind::Corruption,
                                   "000001.log"),
                     "");
            flipByte(segment(1), offset);
        }
        QCOMPARE(replayed(), "first;last;");
    }

    void onlyTheLastSegmentMayBeTornAndNoneMayBeMissing() {
        WriteAheadLog log = open();
        log.append("a");
        log.startSegment();
        log.startSegment();
        std::filesystem::resize_file(segment(1), std::filesystem::file_size(segment(1)) - 1);
        VERIFY_REFUSED(open(1), Corruption, "000001.log is damaged");
        std::filesystem::remove(segment(2));
        VERIFY_REFUSED(open(2), Corruption, "000002.log is missing");
        VERIFY_REFUSED(open(4), Corruption, "000004.log is missing");
    }

    void aFailedAppendIsTakenBack() {
        WriteAheadLog log = open();
        log.append("a");
        failOn({DiskStep::Append});
        VERIFY_REFUSED(log.append("lost"), Io, "No space");
        failOn({});
        log.append("b");
        QCOMPARE(replayed(), "a;b;");
    }

    void oneThatCannotBeTakenBackHasAnUnknownOutcome() {
        WriteAheadLog log = open();
        failOn({DiskStep::Sync, DiskStep::Truncate});
        VERIFY_REFUSED(log.append("perhaps"), OutcomeUnknown, "may yet appear");
        VERIFY_REFUSED(log.append("never"), Io, "No space");
        QCOMPARE(replayed(), "perhaps;");
        failOn({});
        log.append("b");
        QCOMPARE(replayed(), "b;");
    }
};

QTEST_APPLESS_MAIN(WriteAheadLogTest)
#include "write_ahead_log_test.moc"
