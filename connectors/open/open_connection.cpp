#include "connectors/open/open_connection.h"

#include "connectors/local/local_connection.h"
#include "connectors/ordered_writes.h"
#include "connectors/read_only.h"

namespace rowscope {

std::unique_ptr<Connection> openConnection(const Target& target, Access access, Clock& clock) {
    if (access == Access::ReadOnly) return makeReadOnly(connectToLocalStore(target.storeFolder, Upkeep::None, clock));
    return withOrderedWrites(connectToLocalStore(target.storeFolder, Upkeep::Automatic, clock), clock);
}

bool checkCluster(const ClusterAddress&, const CheckListener&, const StopToken&) {
    return false;
}

} // namespace rowscope
