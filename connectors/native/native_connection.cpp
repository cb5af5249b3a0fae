#include "connectors/native/native_connection.h"

#include "connectors/native/batch_write.h"
#include "connectors/native/cluster_scanner.h"
#include "connectors/native/meta_table.h"
#include "connectors/native/region_admin.h"
#include "connectors/native/region_loads.h"
#include "connectors/native/region_sweep.h"
#include "connectors/native/schema_admin.h"
#include "engine/model/load_report.h"

#include <algorithm>

namespace rowscope {
namespace {

class NativeConnection final : public Connection {
public:
    NativeConnection(ClusterAddress address, ClusterPatience patience) : m_cluster(std::move(address), patience) {}

    Support supports(Operation) const override { return {}; }

    std::unique_ptr<Scanner> openScanner(const TableName& table, const Scan& scan, const StopToken& stop) override {
        throwIfStopped(stop);
        validate(table);
        return std::make_unique<native::ClusterScanner>(m_cluster, table, scan);
    }

    MutationResult mutate(const TableName& table, const RowMutation& mutation, const Condition& condition,
                          const StopToken& stop) override {
        native::requireChangeable(table);
        MutationResult result = native::writeRow(m_cluster, table, mutation, condition, stop);
        // No condition on several cells can hold on a row without any, so such a row is guarded by the first alone.
        const auto isAbsent = [](const ExpectedCell& cell) { return cell.value.empty(); };
        if (!result.applied && condition.size() > 1 && std::ranges::all_of(condition, isAbsent) &&
            !hasCells(table, mutation.row, stop))
            return native::writeRow(m_cluster, table, mutation, {condition.front()}, stop);
        return result;
    }

    std::vector<RowOutcome> mutateRows(const TableName& table, std::span<const RowMutation> rows,
                                       const StopToken& stop) override {
        native::requireChangeable(table);
        return native::writeRows(m_cluster, table, rows, stop);
    }

    bool hasVisibilityLabels(const StopToken& stop) override {
        // Its coprocessor makes this table, and labelled cells outlast the coprocessor.
        return native::MetaTable(m_cluster, stop).isEnabled({std::string(systemNamespace), "labels"}).has_value();
    }

    std::vector<NamespaceSchema> namespaces(const StopToken& stop) override { return m_schemas.namespaces(stop); }
    void createNamespace(const NamespaceSchema& schema, const StopToken& stop) override {
        m_schemas.createNamespace(schema, stop);
    }
    void alterNamespace(const std::string& name, const AttributeChanges& changes, const StopToken& stop) override {
        m_schemas.alterNamespace(name, changes, stop);
    }
    void dropNamespace(const std::string& name, const StopToken& stop) override { m_schemas.dropNamespace(name, stop); }

    std::vector<TableSummary> tables(const StopToken& stop) override { return m_schemas.tables(stop); }
    TableSchema describe(const TableName& table, const StopToken& stop) override {
        return m_schemas.describe(table, stop);
    }
    void createTable(const TableSchema& schema, const std::vector<Bytes>& splitKeys, const StopToken& stop) override {
        m_schemas.createTable(schema, splitKeys, stop);
    }
    void alterTable(const TableName& table, const SchemaChange& change, const StopToken& stop) override {
        m_schemas.alterTable(table, change, stop);
    }
    void setEnabled(const TableName& table, bool enabled, const StopToken& stop) override {
        m_schemas.setEnabled(table, enabled, stop);
    }
    void truncateTable(const TableName& table, Splits splits, const StopToken& stop) override {
        m_schemas.truncateTable(table, splits, stop);
    }
    void dropTable(const TableName& table, const StopToken& stop) override { m_schemas.dropTable(table, stop); }

    std::vector<RegionInfo> regions(const TableName& table, const KeyRange& rows, const StopToken& stop) override {
        std::vector<RegionInfo> regions;
        for (const native::LoadedRegion& region : native::loadedRegions(m_cluster, table, rows, stop)) {
            const native::RegionLocation& at = *region.location;
            regions.push_back(
                {region.load, at.encodedName(), at.rows.start, at.rows.end, at.isOpen ? at.server.text() : ""});
        }
        return regions;
    }
    std::vector<ServerInfo> servers(const StopToken& stop) override { return native::loadedServers(m_cluster, stop); }
    void flush(const TableName& table, const Progress& progress, const StopToken& stop) override {
        native::flushTable(m_cluster, table, progress, stop);
    }
    void compact(const TableName& table, CompactionKind kind, const Progress& progress,
                 const StopToken& stop) override {
        native::compactTable(m_cluster, table, kind, progress, stop);
    }
    LoadReport loadReport(const StopToken&) override { refuse("Load is not reported yet."); }
    std::optional<std::vector<RowRequest>> recentRequests(const TableName&, const KeyRange&,
                                                          const StopToken&) override {
        return std::nullopt;
    }
    RegionProspects prospectsOf(const TableName&, const EncodedName&, const StopToken&) override {
        refuse("Regions cannot be asked yet.");
    }
    void flushRegions(const TableName&, const std::vector<EncodedName>&, const Progress&, const StopToken&) override {
        refuse("Single regions cannot be flushed yet.");
    }
    void compactRegions(const TableName&, const std::vector<EncodedName>&, CompactionKind, const Progress&,
                        const StopToken&) override {
        refuse("Single regions cannot be compacted yet.");
    }
    void split(const TableName& table, const EncodedName& region, const std::optional<Bytes>& at,
               const StopToken& stop) override {
        native::splitRegion(m_cluster, table, region, at, stop);
    }
    void merge(const TableName& table, const EncodedName& first, const EncodedName& second,
               const StopToken& stop) override {
        native::mergeRegions(m_cluster, table, first, second, stop);
    }
    void move(const TableName& table, const EncodedName& region, const std::string& server,
              const StopToken& stop) override {
        native::moveRegion(m_cluster, table, region, server, stop);
    }
    void balance(const StopToken& stop) override { native::balanceRegions(m_cluster, stop); }

private:
    bool hasCells(const TableName& table, BytesView row, const StopToken& stop) {
        const ScanPage page = openScanner(table, {.rows = KeyRange::ofRow(row), .pageBytes = 1}, stop)->next(stop);
        return !page.cells.empty() || page.resumeAfter;
    }

    native::Cluster m_cluster;
    native::SchemaAdmin m_schemas{m_cluster};
};

} // namespace

std::unique_ptr<Connection> connectToCluster(ClusterAddress address, ClusterPatience patience) {
    return std::make_unique<NativeConnection>(std::move(address), patience);
}

} // namespace rowscope
