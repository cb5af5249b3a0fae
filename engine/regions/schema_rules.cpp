#include "engine/regions/schema_rules.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"

#include <algorithm>

namespace rowscope {

Namespaces builtInNamespaces() {
    return {{std::string(defaultNamespace)}, {std::string(systemNamespace)}};
}

const NamespaceSchema& findNamespace(const Namespaces& all, const std::string& name) {
    const auto found = std::ranges::find(all, name, &NamespaceSchema::name);
    if (found == all.end()) fail(ErrorKind::NotFound, "There is no namespace {}.", quote(name));
    return *found;
}

void requireNewNamespace(const Namespaces& all, const std::string& name) {
    validateNamespaceName(name);
    if (std::ranges::find(all, name, &NamespaceSchema::name) != all.end())
        fail(ErrorKind::AlreadyExists, "Namespace {} already exists. Choose another name.", name);
}

void requireRemovableNamespace(const Namespaces& all, const std::string& name) {
    findNamespace(all, name);
    if (name == defaultNamespace || name == systemNamespace)
        refuse("Namespace {} is built in, and cannot be dropped.", name);
}

void failNoTable(const TableName& table) {
    fail(ErrorKind::NotFound, "There is no table {}.", readableBytes(table.text()));
}

void failNoRegion(const TableName& table, std::string_view region) {
    fail(ErrorKind::NotFound, "Table {} has no region {}. It may have been split or merged: list the regions again.",
         table.text(), quote(region));
}

} // namespace rowscope
