#pragma once

#include <compare>
#include <string>
#include <string_view>

namespace rowscope {

inline constexpr std::string_view defaultNamespace = "default";
inline constexpr std::string_view systemNamespace = "hbase";

struct TableName {
    std::string space = std::string(defaultNamespace);
    std::string name;

    // Takes "table" or "namespace:table". Throws if HBase would refuse the name.
    static TableName parse(std::string_view text);
    // Leaves the default namespace out, as HBase does.
    std::string text() const;

    auto operator<=>(const TableName&) const = default;
};

void validateNamespaceName(std::string_view name);
void validate(const TableName& table);

} // namespace rowscope
