#pragma once

#include "engine/model/bytes.h"
#include "engine/model/clock.h"

namespace rowscope {

using FileId = std::uint64_t;

// What is known of a store file without opening it.
struct StoreFileInfo {
    FileId id = 0;
    std::uint64_t byteSize = 0;
    std::uint64_t cellCount = 0;
    Bytes firstRow;
    Bytes lastRow;
    // The times that its cells bear on. A marker that hides all older cells reaches back to 0.
    Timestamp oldest = endOfTime;
    Timestamp newest = 0;
    Timestamp oldestPut = endOfTime;
    std::uint64_t lastSequence = 0;
    Timestamp writtenAt = 0;
    bool fromMajorCompaction = false;
};

} // namespace rowscope
