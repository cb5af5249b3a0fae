#pragma once

#include "app/monitor/key_text.h"
#include "connectors/connection.h"

namespace rowscope {

struct TableRegions {
    TableName table;
    std::vector<RegionInfo> regions; // primaries, in key order
    KeyText keys;
};

using SharedRegions = std::shared_ptr<const TableRegions>;

// What an action on regions will do.
struct RegionWork {
    std::string summary; // whole sentences
    std::string commands; // of HBase's shell; only the first few of many
    // Returns what the connection shows afterwards, in whole sentences. One region's failure does not hold up the
    // others, and the error then says which were done.
    std::function<std::string(Connection&, const Progress&, const StopToken&)> run;
};

// These take one region at least, are quick for any number, and throw with the reason if there is nothing to do.
RegionWork flushWork(const SharedRegions& chosen);
RegionWork compactionWork(const SharedRegions& chosen, CompactionKind kind);
// `at` is for one region. Without it, each is split at its middle.
RegionWork splitWork(const SharedRegions& chosen, const std::optional<Bytes>& at);
// Each run of neighbours becomes one region.
RegionWork mergeWork(const SharedRegions& chosen);
RegionWork moveWork(const SharedRegions& chosen, const ServerInfo& server);
RegionWork balanceWork();

// The middle of the region's rows, or of a sample if they are many, for one whose store files have no middle yet. None
// if it has fewer than two rows.
std::optional<Bytes> sampledMiddle(DataFacet& data, const TableName& table, const RegionInfo& region,
                                   const StopToken& stop);

} // namespace rowscope
