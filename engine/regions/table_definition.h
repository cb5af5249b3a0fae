#pragma once

#include "engine/catalog/records.h"
#include "engine/model/family_settings.h"

namespace rowscope {

struct Family {
    FamilyId id = 0;
    Bytes name;
    FamilySettings settings;
};

// A table's schema at one moment, with the attributes that the store acts on already read.
struct TableDefinition {
    explicit TableDefinition(const TableRecord& record);

    const Family& family(BytesView name) const; // throws NotFound
    bool hasFamily(FamilyId id) const;
    void requireEnabled() const;
    void requireWritable() const;

    TableSchema schema;
    std::vector<Family> families; // by name
    bool enabled;
    bool compactsByItself;
    std::uint64_t flushBytes; // for each region
    std::optional<std::uint64_t> splitBytes; // none if regions do not split by themselves
};

} // namespace rowscope
