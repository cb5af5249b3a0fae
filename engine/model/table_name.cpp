#include "engine/model/table_name.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"

#include <algorithm>

namespace rowscope {
namespace {

// HBase takes the letters of any script.
bool isWordByte(char byte) {
    return (byte >= '0' && byte <= '9') || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           byte == '_' || static_cast<unsigned char>(byte) >= 0x80;
}

} // namespace

TableName TableName::parse(std::string_view text) {
    TableName table;
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
        table.space = text.substr(0, colon);
        text.remove_prefix(colon + 1);
    }
    table.name = text;
    validate(table);
    return table;
}

std::string TableName::text() const {
    return space == defaultNamespace ? name : space + ':' + name;
}

void validateNamespaceName(std::string_view name) {
    if (name.empty()) refuse("A namespace needs a name.");
    if (!isPrintable(name) || !std::ranges::all_of(name, isWordByte)) {
        refuse("{} cannot name a namespace: use letters, digits and '_'.", quote(name));
    }
}

void validate(const TableName& table) {
    validateNamespaceName(table.space);
    if (table.name.empty()) refuse("A table needs a name.");
    const auto allowed = [](char byte) { return isWordByte(byte) || byte == '-' || byte == '.'; };
    if (!isPrintable(table.name) || !isWordByte(table.name.front()) || !std::ranges::all_of(table.name, allowed)) {
        refuse("{} cannot name a table: use letters, digits and '_', and after the first also '-' and '.'.",
               quote(table.name));
    }
}

} // namespace rowscope
