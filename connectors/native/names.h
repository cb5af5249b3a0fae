#pragma once

#include "connectors/cluster_address.h"
#include "engine/model/byte_text.h"
#include "engine/model/table_name.h"

#include <common.pb.h>

// The names of tables, regions and servers, as the protocol has them.
namespace rowscope::native {

inline wire::TableName toWire(const TableName& table) {
    wire::TableName name;
    name.set_space(table.space);
    name.set_name(table.name);
    return name;
}

inline wire::RegionName regionName(const Bytes& value, wire::RegionName::Form form = wire::RegionName::FULL) {
    wire::RegionName name;
    name.set_form(form);
    name.set_value(value);
    return name;
}

inline std::optional<Endpoint> endpointOf(const wire::ServerName& server) {
    if (server.host().empty()) return std::nullopt;
    return Endpoint{readableBytes(server.host()), static_cast<std::uint16_t>(server.port())};
}

} // namespace rowscope::native
