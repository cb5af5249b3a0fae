#include "engine/regions/balancer.h"

#include "engine/model/byte_text.h"
#include "engine/model/schema_rules.h"
#include "engine/regions/balance_plan.h"

#include <algorithm>

namespace rowscope {
namespace {

std::size_t serverNumber(std::string_view name) {
    const auto* found = std::ranges::find(virtualServers, name);
    if (found == virtualServers.end()) {
        fail(ErrorKind::NotFound, "There is no server {}. A local store has {} to {}.", quote(name),
             virtualServers.front(), virtualServers.back());
    }
    return found - virtualServers.begin();
}

} // namespace

std::vector<ServerInfo> emptyServers() {
    std::vector<ServerInfo> servers;
    servers.reserve(virtualServers.size());
    for (const std::string_view name : virtualServers) servers.push_back({{}, std::string(name)});
    return servers;
}

std::vector<ServerInfo> Balancer::servers(const StopToken& stop) {
    std::vector<ServerInfo> servers = emptyServers();
    for (const std::vector<TableRegion>& table : regionsOfEnabledTables(stop)) {
        for (const TableRegion& place : table) {
            const RegionInfo region = place.region->info();
            ServerInfo& server = servers[serverNumber(region.server)];
            server += region;
            ++server.regionCount;
        }
    }
    return servers;
}

void Balancer::move(const std::shared_ptr<Table>& table, const EncodedName& region, const std::string& server,
                    const StopToken& stop) {
    const RegionMove move{{table, m_tables.regionNamed(*table, region)}, server};
    if (serverNumber(server) == serverNumber(move.place.region->server())) return;
    if (carryOut({&move, 1}, stop) == 0) failNoRegion(table->layout()->schema.name, region);
}

void Balancer::balance(const StopToken& stop) {
    const std::vector<std::vector<TableRegion>> tables = regionsOfEnabledTables(stop);
    Placement before;
    for (const std::vector<TableRegion>& table : tables) {
        std::vector<std::size_t>& servers = before.emplace_back();
        for (const TableRegion& place : table) servers.push_back(serverNumber(place.region->server()));
    }
    const Placement after = balanced(before, virtualServers.size());
    std::vector<RegionMove> moves;
    for (std::size_t table = 0; table < tables.size(); ++table) {
        for (std::size_t region = 0; region < tables[table].size(); ++region) {
            if (const std::size_t server = after[table][region]; server != before[table][region])
                moves.push_back({tables[table][region], std::string(virtualServers[server])});
        }
    }
    carryOut(moves, stop);
}

std::vector<std::vector<TableRegion>> Balancer::regionsOfEnabledTables(const StopToken& stop) {
    std::vector<std::vector<TableRegion>> tables;
    for (const std::shared_ptr<Table>& table : m_tables.tables()) {
        if (!table->layout()->enabled) continue;
        std::vector<TableRegion>& places = tables.emplace_back();
        try {
            for (std::shared_ptr<Region>& region : m_tables.regions(*table, {}, stop))
                places.push_back({table, std::move(region)});
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::NotFound) throw; // else the table has just been dropped
        }
    }
    return tables;
}

std::size_t Balancer::carryOut(std::span<const RegionMove> moves, const StopToken& stop) {
    std::vector<TableRegion> unflushed;
    for (const RegionMove& move : moves) {
        if (move.place.region->oldestSegmentNeeded()) unflushed.push_back(move.place);
    }
    m_flusher.flush(unflushed, {}, stop);
    return m_tables.moveRegions(moves);
}

} // namespace rowscope
