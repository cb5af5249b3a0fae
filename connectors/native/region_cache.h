#pragma once

#include "connectors/native/region_location.h"

#include <mutex>

namespace rowscope::native {

// Thread-safe.
class RegionCache {
public:
    Location find(const TableName& table, BytesView key, Side side); // null if it is not known
    // Replaces those that it overlaps.
    void add(const TableName& table, const Location& region);
    void forget(const TableName& table, const RegionLocation& region);
    void forget(const TableName& table);

private:
    using Regions = std::map<Bytes, Location, std::less<>>; // by start key, since meta has an order of its own

    std::mutex m_mutex;
    std::map<TableName, Regions> m_tables;
};

} // namespace rowscope::native
