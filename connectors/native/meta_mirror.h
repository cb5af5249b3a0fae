#pragma once

#include "connectors/native/meta_listing.h"
#include "engine/model/error.h"

#include <functional>

namespace rowscope::native {

// A copy of hbase:meta that can be brought up to date in parts. One thread at a time.
class MetaMirror {
public:
    // Lists the regions of `table` that start within `starts`, or all of every table if `table` is empty.
    using Read = std::function<MetaListing(const std::string& table, const KeyRange& starts, const StopToken& stop)>;
    // For each table, keys around which the copy may be wrong. None stands for the whole table.
    using Doubts = std::map<std::string, std::set<Bytes>, std::less<>>;

    explicit MetaMirror(Read read) : m_read(std::move(read)) {}

    const MetaListing& tables() const { return m_tables; }
    void readAll(const StopToken& stop);
    void readAround(const Doubts& doubts, const StopToken& stop);

private:
    void readTable(const std::string& table, const StopToken& stop);
    // Returns false if the table is no longer listed.
    bool readSpan(const std::string& table, BytesView first, BytesView last, const StopToken& stop);

    Read m_read;
    MetaListing m_tables;
};

} // namespace rowscope::native
