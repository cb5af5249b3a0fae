#pragma once

#include "connectors/connection.h"

namespace rowscope {

// "f:q", or "f" for the empty qualifier.
Column column(std::string_view text);

// "row f:q @10 value" for a put, and "row f:q @10 <DeleteColumn>" for a marker. Any time after 2020 reads "now".
std::string cellText(const CellView& cell);

// The lines as TestTable::scan gives them.
std::string lines(std::initializer_list<std::string_view> each);

// A table of a connection, with calls as short as the HBase shell's.
class TestTable {
public:
    TestTable(Connection& connection, std::string_view name)
        : m_connection(&connection), m_name(TableName::parse(name)) {}

    static TestTable create(Connection& connection, std::string_view name, std::vector<FamilySchema> families,
                            const std::vector<Bytes>& splitKeys = {}, Attributes attributes = {});

    const TableName& name() const { return m_name; }

    void put(BytesView row, std::string_view columnText, Bytes value, std::optional<Timestamp> time = {}) const;
    MutationResult change(BytesView row, std::vector<Change> changes, const Condition& condition = {}) const;

    // A line for each cell.
    std::string scan(const Scan& scan = {}) const;
    std::string rawScan() const { return scan({.maxVersions = 1000, .raw = true}); }
    std::string get(BytesView row, std::string_view columns = {}, int versions = 1, TimeRange times = {}) const;
    // The rowkeys, with spaces between.
    std::string rows(const Scan& scan = {}) const;
    std::vector<Cell> cells(const Scan& scan = {}) const { return m_connection->get(m_name, scan, {}); }
    // The same, through a new scanner for each page.
    std::vector<Cell> cellsPageByPage(Scan scan) const;

    void alter(const Bytes& family, AttributeChanges changes) const;
    void flush() const { m_connection->flush(m_name, {}, {}); }
    void minorCompact() const { m_connection->compact(m_name, CompactionKind::Minor, {}, {}); }
    void majorCompact() const { m_connection->compact(m_name, CompactionKind::Major, {}, {}); }
    // The sizes of all its regions together.
    RegionLoad totals() const;

    std::vector<RegionInfo> regions() const { return m_connection->regions(m_name, {}, {}); }
    RegionInfo regionOf(BytesView row) const { return m_connection->regions(m_name, KeyRange::ofRow(row), {}).at(0); }
    std::string bounds() const; // "[,m)[m,)"
    void split(const Bytes& key) const { m_connection->split(m_name, regionOf(key).id, key, {}); }
    // The region that starts at `key`, with the one before it.
    void mergeAt(const Bytes& key) const;
    void move(BytesView row, const std::string& to) const { m_connection->move(m_name, regionOf(row).id, to, {}); }

private:
    Connection* m_connection;
    TableName m_name;
};

} // namespace rowscope
