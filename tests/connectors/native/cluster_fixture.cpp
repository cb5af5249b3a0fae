#include "tests/connectors/native/cluster_fixture.h"

#include <algorithm>

namespace rowscope {

std::vector<Column> numberedColumns(const std::map<Bytes, int>& counts) {
    std::vector<Column> columns;
    for (const auto& [family, count] : counts) {
        for (int i = 0; i < count; ++i) columns.push_back({family, fmt::format("{:05}", i)});
    }
    return columns;
}

ClusterFixture::ClusterFixture()
    : m_cluster(TestCluster::running()),
      // Recovering from a killed server takes long on a machine that is busy with other tests.
      m_connection(connectToCluster(m_cluster.address(), {.retries = std::chrono::minutes(3)})) {}

ClusterFixture::~ClusterFixture() {
    try {
        for (const TableName& table : m_tables) {
            m_connection->setEnabled(table, false, {});
            m_connection->dropTable(table, {});
        }
    } catch (const Error& error) {
        qWarning("A table is left over: %s", error.what());
    }
}

TestTable ClusterFixture::create(std::vector<FamilySchema> families, const std::vector<Bytes>& splitKeys,
                                 Attributes attributes) {
    const std::string name = fmt::format("native_{}", systemClock().now());
    TestTable table = TestTable::create(*m_connection, name, std::move(families), splitKeys, std::move(attributes));
    m_tables.push_back(table.name());
    return table;
}

void ClusterFixture::fill(const TestTable& table, int rows, const std::vector<Column>& columns, const Bytes& value) {
    std::vector<Change> changes;
    changes.reserve(columns.size());
    for (const Column& each : columns) changes.push_back(Change::put(each, value, 1));
    std::vector<RowMutation> batch;
    batch.reserve(rows);
    for (int i = 0; i < rows; ++i) batch.push_back({rowKey(i), changes});
    m_connection->mutateAll(table.name(), batch, {});
}

RegionInfo ClusterFixture::regionHolding(const TestTable& table, BytesView row) {
    return m_connection->regions(table.name(), KeyRange::ofRow(row), {}).at(0);
}

void ClusterFixture::moveToAnotherServer(const TestTable& table, BytesView row) {
    const RegionInfo region = regionHolding(table, row);
    const std::vector<ServerInfo> servers = m_connection->servers({});
    const ServerInfo& other = servers.front().name == region.server ? servers.back() : servers.front();
    m_connection->move(table.name(), region.id, other.name, {});
}

ProxiedConnection::ProxiedConnection(const TestCluster& cluster, std::initializer_list<std::string_view> processes,
                                     const Passes& passes) {
    ClusterAddress address = cluster.address();
    for (const std::string_view process : processes) {
        const Endpoint real = cluster.endpointOf(process);
        address.aliases.push_back({real, m_proxies.emplace_back(proxyTo(real.port, passes)).endpoint()});
    }
    m_connection = connectToCluster(address);
}

} // namespace rowscope
