#pragma once

#include "engine/model/mutation.h"
#include "engine/model/schema.h"
#include "engine/model/value_type.h"

#include <functional>

namespace rowscope {

struct SampleTable {
    TableSchema schema;
    std::string recipe;
    std::vector<Bytes> splitKeys;
    std::map<Column, ValueType> types;
    int rowCount = 0;
    // The same for an index on every call and platform. Each change has a timestamp in March 2026.
    std::function<RowMutation(int index)> row;
};

SampleTable readingsTable();
SampleTable metersTable();
SampleTable customersTable();
SampleTable ordersTable();
SampleTable activityTable();

inline constexpr Timestamp secondMillis = 1000;
inline constexpr Timestamp minuteMillis = 60 * secondMillis;
inline constexpr Timestamp hourMillis = 60 * minuteMillis;
inline constexpr Timestamp dayMillis = 24 * hourMillis;

// Midnight UTC at the start of that day of March 2026.
constexpr Timestamp march(int day) {
    return 1'772'323'200'000 + (day - 1) * dayMillis;
}

} // namespace rowscope
