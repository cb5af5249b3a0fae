#pragma once

#include "engine/model/error.h"
#include "engine/model/schema.h"

// The refusals that every connector words alike.
namespace rowscope {

using Namespaces = std::vector<NamespaceSchema>;

Namespaces builtInNamespaces();

const NamespaceSchema& findNamespace(const Namespaces& all, const std::string& name); // throws NotFound
void requireNewNamespace(const Namespaces& all, const std::string& name);
void requireRemovableNamespace(const Namespaces& all, const std::string& name);
void requireEmptyNamespace(const std::string& name, std::size_t tableCount);

// Whether an attribute such as SPLIT_ENABLED, which is true unless it is set, is true.
bool isSwitchedOn(const TableSchema& schema, std::string_view attribute);
std::optional<Error> whyNoSplit(const TableSchema& schema);
std::optional<Error> whyNoMerge(const TableSchema& schema);

[[noreturn]] void failNoTable(const TableName& table);
[[noreturn]] void failTableExists(const TableName& table);
[[noreturn]] void failTableIsEnabled(const TableName& table);
[[noreturn]] void failTableIsDisabled(const TableName& table);
Error readOnlyTableError(const TableName& table);
[[noreturn]] void failNoRegion(const TableName& table, std::string_view region);

} // namespace rowscope
