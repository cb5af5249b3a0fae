#pragma once

#include "engine/model/schema.h"

// The refusals that a store shares with a folder that holds none yet.
namespace rowscope {

using Namespaces = std::vector<NamespaceSchema>;

Namespaces builtInNamespaces();

const NamespaceSchema& findNamespace(const Namespaces& all, const std::string& name); // throws NotFound
void requireNewNamespace(const Namespaces& all, const std::string& name);
void requireRemovableNamespace(const Namespaces& all, const std::string& name);

[[noreturn]] void failNoTable(const TableName& table);
[[noreturn]] void failNoRegion(const TableName& table, std::string_view region);

} // namespace rowscope
