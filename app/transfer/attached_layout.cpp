#include "app/transfer/attached_layout.h"

#include "app/workspace/workspace.h"

namespace rowscope {

std::optional<AttachedLayout> attachedLayoutOf(const Workspace& workspace, const TableAddress& table) {
    std::optional<KeyRecipe> key = workspace.keyRecipe(table);
    if (!key) return std::nullopt;
    return AttachedLayout{std::move(*key), workspace.columnTypes(table)};
}

void attachLayout(Workspace& workspace, const TableAddress& table, const std::optional<AttachedLayout>& layout) {
    if (!layout) {
        if (workspace.keyRecipe(table)) workspace.setKeyRecipe(table, std::nullopt);
        return;
    }
    const ColumnTypes former = workspace.columnTypes(table);
    for (const auto& [column, type] : layout->types) {
        if (type != ValueType::Untyped || former.contains(column)) workspace.setColumnType(table, column, type);
    }
    workspace.setKeyRecipe(table, layout->key);
}

} // namespace rowscope
