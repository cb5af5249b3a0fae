#pragma once

#include "engine/model/region_info.h"
#include "engine/model/scan.h"

#include <map>

namespace rowscope::native {

// A row of hbase:meta, in as little memory as a load report needs.
struct ListedRegion {
    struct Replica {
        std::string server; // where it opened last
        std::string state; // such as "OPEN"; empty if it has never been assigned
    };

    KeyRange rows;
    Timestamp createdAt = 0; // with its table and its start, this makes its name
    EncodedName id;
    std::vector<Replica> replicas{1}; // the primary first
};

// Tables by their text, each with its regions by start and then by age. Split parents are left out, and so are tables
// that are disabled or becoming so.
using MetaListing = std::map<std::string, std::vector<ListedRegion>, std::less<>>;

// The parts of "table,startKey,createdAt[_replica].encoded.".
struct RegionNameParts {
    BytesView table;
    BytesView start;
    Timestamp createdAt = 0;
    std::size_t replica = 0;

    static std::optional<RegionNameParts> of(BytesView name);
    EncodedName encoded() const; // worked out, for a name that nobody has told us
};

EncodedName encodedNameIn(BytesView regionName);
// What follows the underscore in a replica's name, and in its columns of hbase:meta.
std::optional<std::size_t> replicaNumber(std::string_view digits);

} // namespace rowscope::native
