#pragma once

#include "engine/model/bytes.h"
#include "engine/model/table_name.h"

#include <map>
#include <vector>

namespace rowscope {

// Kept whole whether or not Rowscope knows the names, so that a cluster's schema round-trips.
using Attributes = std::map<std::string, std::string, std::less<>>;
// An entry without a value removes the attribute.
using AttributeChanges = std::map<std::string, std::optional<std::string>, std::less<>>;

struct NamespaceSchema {
    std::string name;
    Attributes properties;

    bool operator==(const NamespaceSchema&) const = default;
};

struct FamilySchema {
    Bytes name;
    Attributes attributes; // FamilySettings reads the ones that Rowscope acts on

    bool operator==(const FamilySchema&) const = default;
};

struct TableSchema {
    TableName name;
    std::vector<FamilySchema> families;
    Attributes attributes;

    const FamilySchema* findFamily(BytesView family) const;
    const FamilySchema& family(BytesView family) const; // throws NotFound
    bool isReadOnly() const;

    bool operator==(const TableSchema&) const = default;
};

// Changes only what it names.
struct SchemaChange {
    AttributeChanges tableAttributes;
    std::map<Bytes, AttributeChanges> families; // a family that the table lacks is added
    std::vector<Bytes> droppedFamilies; // dropped first, with their data

    bool empty() const { return tableAttributes.empty() && families.empty() && droppedFamilies.empty(); }
};

// With its families sorted and their settings spelled as HBase does. Throws if HBase would refuse the schema.
TableSchema validated(TableSchema schema);

// Sorted. Throws for an empty, repeated or oversized key, and for too many.
std::vector<Bytes> validatedSplitKeys(std::vector<Bytes> keys);

TableSchema applied(TableSchema schema, const SchemaChange& change);
Attributes applied(Attributes attributes, const AttributeChanges& changes);

SchemaChange difference(const TableSchema& from, const TableSchema& to);
AttributeChanges difference(const Attributes& from, const Attributes& to);

} // namespace rowscope
