#pragma once

#include "connectors/native/native_connection.h"
#include "tests/connectors/native/loopback.h"
#include "tests/connectors/support/test_table.h"
#include "tests/hbase/test_cluster.h"

namespace rowscope {

// Of each family, that many columns: "00000" and up.
std::vector<Column> numberedColumns(const std::map<Bytes, int>& counts);

// The running test cluster, a connection to it, and tables that are dropped at the end.
class ClusterFixture {
public:
    ClusterFixture();
    ClusterFixture(const ClusterFixture&) = delete;
    ClusterFixture& operator=(const ClusterFixture&) = delete;
    ~ClusterFixture();

    const TestCluster& cluster() const { return m_cluster; }
    Connection& connection() { return *m_connection; }

    TestTable create(std::vector<FamilySchema> families, const std::vector<Bytes>& splitKeys = {},
                     Attributes attributes = {});
    // Rows rowKey(0) and up, each with these columns holding `value`.
    void fill(const TestTable& table, int rows, const std::vector<Column>& columns, const Bytes& value);
    static Bytes rowKey(int number) { return fmt::format("r{:07}", number); }

    RegionInfo regionHolding(const TestTable& table, BytesView row);
    void moveToAnotherServer(const TestTable& table, BytesView row);

private:
    TestCluster m_cluster;
    std::unique_ptr<Connection> m_connection;
    std::vector<TableName> m_tables;
};

// A connection whose traffic with the named processes goes through proxies.
class ProxiedConnection {
public:
    ProxiedConnection(const TestCluster& cluster, std::initializer_list<std::string_view> processes,
                      const Passes& passes);

    Connection& operator*() { return *m_connection; }

private:
    std::list<LoopbackServer> m_proxies;
    std::unique_ptr<Connection> m_connection;
};

} // namespace rowscope
