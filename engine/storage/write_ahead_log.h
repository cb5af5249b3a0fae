#pragma once

#include "engine/storage/log_segment.h"
#include "engine/storage/numbered_files.h"

#include <map>

namespace rowscope {

// Records in the order written, in numbered segments. One thread at a time.
class WriteAheadLog {
public:
    using Replay = std::function<void(SegmentNumber, BytesView record)>;

    // Replays every record from segment `first` on; `first` is 0 for a new log. A torn last write is left out, and is
    // cut off before the log next grows.
    WriteAheadLog(NumberedFiles folder, SegmentNumber first, const Replay& replay);

    // Durable once it returns. If it throws, the record is not in the log, unless the kind is OutcomeUnknown.
    void append(BytesView record);
    void startSegment();
    // Makes the current segment durable as it stands. Appending does this by itself.
    void repair();
    void removeSegmentsBefore(SegmentNumber first);
    // Ends the log with an empty record, after which damage to the last real one cannot pass for a torn write.
    void seal();

    SegmentNumber firstSegment() const { return m_sizes.begin()->first; }
    SegmentNumber currentSegment() const { return m_sizes.rbegin()->first; }
    std::uint64_t currentSegmentBytes() const { return m_sizes.rbegin()->second; }
    std::uint64_t byteSize() const;

private:
    void beginSegment(SegmentNumber number);

    NumberedFiles m_folder;
    std::map<SegmentNumber, std::uint64_t> m_sizes; // of the sound part of each segment
    std::unique_ptr<WritableFile> m_file;
    bool m_needsRepair = false; // the current segment is not yet just its header and its sound records
    bool m_needsSeal = false;
};

} // namespace rowscope
