#pragma once

#include "connectors/native/meta_mirror.h"

#include <mutex>
#include <unordered_map>

namespace rowscope {
struct LoadReport;
} // namespace rowscope

namespace rowscope::wire {
class ClusterStatus;
} // namespace rowscope::wire

namespace rowscope::native {

// Joins what the servers last told the master, each at its own moment, with hbase:meta, which alone has the bounds of
// regions and says which of them exist. It keeps a copy of hbase:meta, and reads it again only where the two disagree.
// Thread-safe.
class LoadReporter {
public:
    explicit LoadReporter(MetaMirror::Read read) : m_meta(std::move(read)) {}

    LoadReport report(const wire::ClusterStatus& status, const StopToken& stop);
    // So that the next report shows the table as it is, though the servers have yet to say so.
    void noteChanged(const TableName& table);
    // Where the region began when it was last listed, if that is known.
    std::optional<Bytes> startOf(const TableName& table, const EncodedName& region);

private:
    // A disagreement that reading hbase:meta did not end. The times are the servers'.
    struct Lasting {
        Timestamp since = 0;
        Timestamp nextLook = 0;
    };

    std::set<std::string> takeChanged();

    std::timed_mutex m_mutex;
    MetaMirror m_meta;
    bool m_hasRead = false;
    std::unordered_map<std::uint64_t, Lasting> m_lasting;

    std::mutex m_changesMutex;
    std::set<std::string> m_changed;
};

} // namespace rowscope::native
