#include "tests/connectors/contract/contract.h"

#include <algorithm>

namespace rowscope {

class SchemaContract : public Contract {
    Q_OBJECT

public:
    using Contract::Contract;

private:
    std::optional<NamespaceSchema> findNamespace(std::string_view name) {
        const std::vector<NamespaceSchema> all = connection().namespaces({});
        const auto found = std::ranges::find(all, name, &NamespaceSchema::name);
        return found == all.end() ? std::nullopt : std::optional(*found);
    }

    TableSummary summary(const TestTable& table) {
        const std::vector<TableSummary> all = connection().tables({});
        return all.at(std::ranges::find(all, table.name(), &TableSummary::name) - all.begin());
    }

    TableSchema describe(const TestTable& table) { return connection().describe(table.name(), {}); }

    // A server may add attributes of its own.
    static bool includes(const Attributes& all, const Attributes& some) { return std::ranges::includes(all, some); }

    std::string regionBounds(const TestTable& table, const KeyRange& rows = {}) {
        std::string text;
        for (const RegionInfo& region : connection().regions(table.name(), rows, {}))
            text += fmt::format("[{},{})", region.startKey, region.endKey);
        return text;
    }

private slots:
    void theBuiltInNamespacesExistAndStay() {
        for (const char* name : {"default", "hbase"}) {
            QVERIFY(findNamespace(name));
            VERIFY_REFUSED(connection().dropNamespace(name, {}), InvalidArgument, name);
        }
    }

    void aNamespaceKeepsItsProperties() {
        connection().createNamespace({"shop", {{"owner", "sales"}}}, {});
        VERIFY_REFUSED(connection().createNamespace({"shop"}, {}), AlreadyExists, "shop");
        connection().alterNamespace("shop", {{"tier", "gold"}}, {});
        connection().alterNamespace("shop", {{"owner", std::nullopt}}, {});
        QVERIFY(findNamespace("shop") == NamespaceSchema("shop", {{"tier", "gold"}}));
        connection().dropNamespace("shop", {});
        QVERIFY(!findNamespace("shop"));
        VERIFY_REFUSED(connection().alterNamespace("shop", {{"tier", "gold"}}, {}), NotFound, "shop");
        VERIFY_REFUSED(connection().dropNamespace("shop", {}), NotFound, "shop");
        VERIFY_REFUSED(connection().createNamespace({"bad name"}, {}), InvalidArgument, "bad name");
    }

    void onlyAnEmptyNamespaceCanBeDropped() {
        connection().createNamespace({"shop"}, {});
        for (const char* name : {"shop:orders", "shop:order-lines.v2"}) TestTable::create(connection(), name, {{"f"}});
        VERIFY_REFUSED(connection().dropNamespace("shop", {}), WrongState, "2 tables");
        QVERIFY(!connection().findTable(TableName::parse("shop:absent"), {}));
        std::string names;
        for (const TableSummary& table : connection().tables({})) {
            if (table.name.space != "shop") continue;
            names += table.name.text() + ' ';
            drop(table.name);
        }
        QCOMPARE(names, "shop:order-lines.v2 shop:orders ");
        connection().dropNamespace("shop", {});
    }

    void aSchemaComesBackWithDefaultsAndUnknownAttributes() {
        const Attributes o{{"VERSIONS", "3"}, {"TTL", "2592000"}, {"BLOOMFILTER", "ROWCOL"}, {"COMPRESSION", "GZ"}};
        const Attributes l{{"DATA_BLOCK_ENCODING", "FAST_DIFF"},
                           {"IN_MEMORY", "true"},
                           {"BLOCKSIZE", "8192"},
                           {"BLOCKCACHE", "false"}};
        const Attributes own{{"MAX_FILESIZE", "5368709120"}, {"DURABILITY", "ASYNC_WAL"}, {"team", "web"}};
        const TableSchema schema = describe(create({{"o", o}, {"l", l}}, {}, own));
        QCOMPARE(schema.families.size(), 2U);
        QCOMPARE(schema.families[0].name, "l");
        QVERIFY(includes(schema.family("o").attributes, o));
        QVERIFY(includes(schema.family("l").attributes, l));
        QVERIFY(includes(schema.family("l").attributes, {{"VERSIONS", "1"},
                                                         {"MIN_VERSIONS", "0"},
                                                         {"BLOOMFILTER", "ROW"},
                                                         {"KEEP_DELETED_CELLS", "FALSE"},
                                                         {"COMPRESSION", "NONE"}}));
        QVERIFY(includes(schema.attributes, own));
    }

    void anAlterChangesOnlyWhatItNames() {
        const TestTable table = create({{"o", {{"VERSIONS", "3"}, {"TTL", "2592000"}}}, {"l"}});
        const auto alter = [&](const SchemaChange& change) { connection().alterTable(table.name(), change, {}); };
        table.alter("o", {{"TTL", "FOREVER"}});
        alter({.families = {{"added", {}}}, .droppedFamilies = {"l"}});
        table.alter("added", {{"hbase.hstore.blockingStoreFiles", "20"}});
        alter({{{"MAX_FILESIZE", "1073741824"}, {"MEMSTORE_FLUSHSIZE", "67108864"}}});
        alter({{{"MAX_FILESIZE", std::nullopt}}});

        const TableSchema schema = describe(table);
        QVERIFY(!schema.findFamily("l"));
        QVERIFY(includes(schema.family("o").attributes, {{"VERSIONS", "3"}, {"TTL", "2147483647"}}));
        QVERIFY(includes(schema.family("added").attributes, {{"hbase.hstore.blockingStoreFiles", "20"}}));
        QVERIFY(includes(schema.attributes, {{"MEMSTORE_FLUSHSIZE", "67108864"}}));
        QVERIFY(!schema.attributes.contains("MAX_FILESIZE"));
    }

    void aDroppedFamilyTakesItsCellsAlong() {
        const TestTable table = create({{"f"}, {"g"}});
        for (const char* name : {"f:q", "g:q"}) table.put("r", name, "x", 1);
        connection().alterTable(table.name(), {.droppedFamilies = {"g"}}, {});
        table.alter("g", {});
        QCOMPARE(table.rawScan(), lines({"r f:q @1 x"}));
    }

    void aReadOnlyTableRefusesWrites() {
        const TestTable table = create({{"f"}});
        table.put("r", "f:q", "x", 1);
        connection().alterTable(table.name(), {{{"READONLY", "true"}}}, {});
        VERIFY_REFUSED(table.put("r", "f:q", "y"), ReadOnly, "contract_0");
        QCOMPARE(table.get("r"), lines({"r f:q @1 x"}));
    }

    void aDisabledTableIsOutOfReachUntilItIsEnabled() {
        const TestTable table = create({{"f"}});
        table.put("r", "f:q", "x", 1);
        connection().setEnabled(table.name(), true, {});
        VERIFY_REFUSED(connection().dropTable(table.name(), {}), WrongState, "Disable it first");
        connection().setEnabled(table.name(), false, {});
        QVERIFY(!summary(table).enabled);
        VERIFY_REFUSED(table.put("r", "f:q", "y"), WrongState, "disabled");
        VERIFY_REFUSED(table.scan(), WrongState, "disabled");
        VERIFY_REFUSED(table.flush(), WrongState, "disabled");
        VERIFY_REFUSED(table.majorCompact(), WrongState, "disabled");
        table.alter("g", {});
        connection().setEnabled(table.name(), true, {});
        QVERIFY(summary(table).enabled);
        QCOMPARE(table.scan(), lines({"r f:q @1 x"}));
    }

    void splitKeysMakeRegions() {
        const TestTable table = create({{"f"}}, {"m", "\x80", "c"});
        QCOMPARE(summary(table).regionCount, 4U);
        QCOMPARE(regionBounds(table), "[,c)[c,m)[m,\x80)[\x80,)");
        QCOMPARE(regionBounds(table, {"d", "m"}), "[c,m)");
        QCOMPARE(regionBounds(table, KeyRange::ofRow("m")), "[m,\x80)");
    }

    void truncatingEmptiesATableAndMayKeepItsSplits() {
        const TestTable table = create({{"f", {{"VERSIONS", "3"}}}}, {"m"});
        const TableSchema before = describe(table);
        table.put("a", "f:q", "flushed");
        table.flush();
        table.put("z", "f:q", "unflushed");
        connection().truncateTable(table.name(), Splits::Keep, {});
        QCOMPARE(table.rawScan(), "");
        QCOMPARE(regionBounds(table), "[,m)[m,)");
        connection().setEnabled(table.name(), false, {});
        connection().truncateTable(table.name(), Splits::Discard, {});
        QCOMPARE(regionBounds(table), "[,)");
        QVERIFY(summary(table).enabled);
        QVERIFY(describe(table) == before);
    }

    void aValueThatWouldKeepRegionsFromOpeningIsRefused() {
        const TestTable table = create({{"f"}});
        table.put("r", "f:q", "x", 1);
        for (const char* name : {"DATA_BLOCK_ENCODING", "INDEX_BLOCK_ENCODING", "COMPRESSION_COMPACT", "IN_MEMORY",
                                 "IN_MEMORY_COMPACTION", "REPLICATION_SCOPE", "DFS_REPLICATION", "MOB_THRESHOLD"}) {
            VERIFY_REFUSED(table.alter("f", {{name, "FASTDIFF"}}), InvalidArgument, name);
            VERIFY_REFUSED(create({{"f", {{name, ""}}}}), InvalidArgument, name);
        }
        for (const char* name : {"DURABILITY", "READONLY", "REGION_REPLICATION", "PRIORITY", "MAX_FILESIZE"})
            VERIFY_REFUSED(connection().alterTable(table.name(), {{{name, "async_wal"}}}, {}), InvalidArgument, name);
        table.alter("f", {{"DATA_BLOCK_ENCODING", "ROW_INDEX_V1"}, {"IN_MEMORY", "TRUE"}});
        QCOMPARE(table.scan(), lines({"r f:q @1 x"}));
    }

    void refusesByNameWhatHBaseRefuses() {
        const TestTable table = create({{"f"}});
        const auto make = [this](const TableName& name) { connection().createTable({name, {{"f"}}}, {}, {}); };
        VERIFY_REFUSED(make(table.name()), AlreadyExists, "contract_0");
        VERIFY_REFUSED(make({"default", "bad name"}), InvalidArgument, "bad name");
        VERIFY_REFUSED(make({"nowhere", "t"}), NotFound, "nowhere");
        VERIFY_REFUSED(create({}), InvalidArgument, "at least one family");
        VERIFY_REFUSED(create({{"a:b"}}), InvalidArgument, "a:b");
        VERIFY_REFUSED(create({{"f", {{"VERSIONS", "0"}}}}), InvalidArgument, "VERSIONS");
        VERIFY_REFUSED(create({{"f", {{"MIN_VERSIONS", "2"}}}}), InvalidArgument, "MIN_VERSIONS");
        VERIFY_REFUSED(create({{"f", {{"BLOOMFILTER", "SOMETIMES"}}}}), InvalidArgument, "SOMETIMES");
        VERIFY_REFUSED(create({{"f"}}, {"a", "a"}), InvalidArgument, "twice");
        VERIFY_REFUSED(create({{"f"}}, {}, {{"MEMSTORE_FLUSHSIZE", "big"}}), InvalidArgument, "MEMSTORE_FLUSHSIZE");
        VERIFY_REFUSED(connection().alterTable(table.name(), {.droppedFamilies = {"f"}}, {}), InvalidArgument,
                       "at least one family");
        VERIFY_REFUSED(connection().alterTable(table.name(), {.droppedFamilies = {"absent"}}, {}), NotFound, "absent");
    }
};

std::unique_ptr<Contract> schemaContract(Connection& connection) {
    return std::make_unique<SchemaContract>(connection);
}

} // namespace rowscope

#include "schema_contract.moc"
