#pragma once

#include "connectors/cluster_address.h"
#include "engine/model/region_info.h"
#include "engine/model/scan.h"

namespace rowscope::native {

// Which region a key asks for.
enum class Side {
    Holding,
    Before, // the one with the last row before it; the last region for the empty key
};

// A region, and where hbase:meta last saw it.
struct RegionLocation {
    Bytes name; // "table,startKey,id.encoded."
    KeyRange rows;
    Bytes record; // its RegionInfo message
    Endpoint server;
    Bytes serverStart; // tells a restarted server from the one before it
    bool isOpen = true;

    EncodedName encodedName() const;
    bool answers(BytesView key, Side side) const {
        if (side == Side::Holding) return rows.contains(key);
        return key.empty() ? rows.end.empty() : rows.start < key && (rows.end.empty() || key <= rows.end);
    }
    // Whether it is the same region in the same process.
    bool isWhere(const RegionLocation& other) const {
        return name == other.name && server == other.server && serverStart == other.serverStart;
    }
};

using Location = std::shared_ptr<const RegionLocation>;

} // namespace rowscope::native
