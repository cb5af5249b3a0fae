#pragma once

#include "engine/model/scan.h"
#include "engine/model/table_name.h"
#include "engine/model/value_type.h"

namespace rowscope {

inline const TableName metaTable{std::string(systemNamespace), "meta"};

// What hbase:meta holds for a region, in the column info:regioninfo.
struct MetaRecord {
    static constexpr BytesView magic = "PBUF"; // before the message

    TableName table;
    KeyRange rows;
    Timestamp created = 0;
    bool isOffline = false;
    bool isSplit = false; // a parent, whose row lingers after its daughters have taken over

    static std::optional<MetaRecord> decode(BytesView value);
    std::string text() const;
};

// How to read a column for which the user has chosen no type. Only those of hbase:meta are known.
ValueType knownColumnType(const TableName& table, const Column& column);

// The order of a table's rows: that of their bytes, except in hbase:meta, where "table,startKey,id" goes part by part.
bool rowIsBefore(const TableName& table, BytesView a, BytesView b);

} // namespace rowscope
