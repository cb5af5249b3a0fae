#pragma once

#include "app/tables/staged_edits.h"
#include "engine/model/schema.h"

// Changes as the commands of HBase's shell that would make them, a line each.
namespace rowscope {

// A Ruby string of exactly these bytes, which nothing in them can end or interpolate.
std::string rubyString(BytesView bytes);

std::string shellCommand(const TableName& table, BytesView row, const Change& change);

// A put of more than `longestValue` bytes becomes a comment that says so.
std::string shellCommands(const TableName& table, const StagedRows& rows, std::size_t longestValue = maxCellBytes);

std::string createCommand(const TableSchema& schema, const std::vector<Bytes>& splitKeys);
std::string alterCommands(const TableName& table, const SchemaChange& change);
std::string createCommand(const NamespaceSchema& schema);
std::string alterNamespaceCommands(const std::string& name, const AttributeChanges& changes);

// Such as "drop 'orders'".
std::string simpleCommand(std::string_view command, std::string_view name);

} // namespace rowscope
