#include "connectors/native/explain.h"

#include "engine/model/byte_text.h"
#include "engine/model/schema_rules.h"

namespace rowscope::native {
namespace {

std::string columnsOf(const RowMutation& mutation, Change::Kind kind) {
    std::string names;
    for (const Change& change : mutation.changes) {
        if (change.kind == kind) names.append(names.empty() ? "" : " or ").append(change.column.text());
    }
    return names;
}

std::string_view between(std::string_view text, std::string_view before, std::string_view after) {
    const std::size_t start = text.find(before);
    if (start == std::string_view::npos) return {};
    text.remove_prefix(start + before.size());
    return text.substr(0, text.find(after));
}

} // namespace

Error explained(const CallError& error, const TableName& table, const RowMutation* mutation) {
    if (error.kind() == ErrorKind::NotFound && error.says(" does not exist in region")) {
        return {error.kind(), fmt::format("Table {} has no family '{}'.", table.text(),
                                          between(error.what(), "family ", " does not exist in region"))};
    }
    if (!mutation) return {error.kind(), error.what()};
    if (error.says("region is read only")) return readOnlyTableError(table);
    if (error.says("Field is not a long")) {
        return {ErrorKind::InvalidArgument,
                fmt::format("{} is not a counter: a counter is 8 bytes, and it holds {}.",
                            columnsOf(*mutation, Change::Kind::Increment), between(error.what(), "it's ", " "))};
    }
    if (error.says("exceeds limit of 10485760 bytes")) {
        return {ErrorKind::InvalidArgument,
                fmt::format("The append would make {} of row {} too large. A cell is at most 10 MB.",
                            columnsOf(*mutation, Change::Kind::Append), quote(mutation->row))};
    }
    return {error.kind(), error.what()};
}

} // namespace rowscope::native
