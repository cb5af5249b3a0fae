#pragma once

#include "engine/model/bytes.h"
#include "engine/model/table_name.h"

#include <vector>

namespace rowscope {

struct TableSummary {
    TableName name;
    bool enabled = true;
    std::size_t regionCount = 0;
};

struct RegionInfo {
    Bytes startKey;
    Bytes endKey; // empty in the last region
    std::string server;
    std::uint64_t memstoreBytes = 0;
    std::uint64_t storeFileBytes = 0;
    std::size_t storeFileCount = 0;
};

// The sizes of all the regions, added up.
inline RegionInfo totalOf(const std::vector<RegionInfo>& regions) {
    RegionInfo total;
    for (const RegionInfo& region : regions) {
        total.memstoreBytes += region.memstoreBytes;
        total.storeFileBytes += region.storeFileBytes;
        total.storeFileCount += region.storeFileCount;
    }
    return total;
}

enum class CompactionKind { Minor, Major };
enum class Splits { Keep, Discard };

} // namespace rowscope
