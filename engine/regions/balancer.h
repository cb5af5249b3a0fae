#pragma once

#include "engine/regions/flusher.h"

namespace rowscope {

// The virtual servers, by name, holding nothing.
std::vector<ServerInfo> emptyServers();

// Places regions on the virtual servers. As on a cluster, a region is flushed before it moves, and those of a disabled
// table are on no server. Thread-safe.
class Balancer {
public:
    Balancer(TableDirectory& tables, Flusher& flusher) : m_tables(tables), m_flusher(flusher) {}

    std::vector<ServerInfo> servers(const StopToken& stop);
    void move(const std::shared_ptr<Table>& table, const EncodedName& region, const std::string& server,
              const StopToken& stop);
    void balance(const StopToken& stop);

private:
    std::vector<std::vector<TableRegion>> regionsOfEnabledTables(const StopToken& stop);
    std::size_t carryOut(std::span<const RegionMove> moves, const StopToken& stop);

    TableDirectory& m_tables;
    Flusher& m_flusher;
};

} // namespace rowscope
