#include "engine/design/advice/site_advice.h"
#include "engine/design/advice/table_advice.h"
#include "tests/support/checks.h"

#include <QFile>
#include <QTest>

#include <set>

using namespace rowscope;

namespace {

// `words` are in the evidence where the rule fires, and empty where it stays silent.
template <typename Change>
struct Case {
    std::string_view rule;
    std::string_view words;
    Change change;
};

FamilyFacts cellsOf(std::uint64_t rows, std::uint64_t key, std::uint64_t family, std::uint64_t qualifier,
                    std::uint64_t value) {
    return {{rows, rows * key, rows * family, rows * qualifier, rows * value}, rows, Bytes(qualifier, 'q'), 100};
}

TableFacts healthyTable() {
    return {
        .schema = {TableName::parse("t"), {{"d"}, {"e", {{"VERSIONS", "3"}, {"MIN_VERSIONS", "1"}, {"TTL", "60"}}}}},
        .rows = RowFacts{.rows = 4'000,
                         .families = {{"d", cellsOf(4'000, 16, 1, 4, 8)}, {"e", cellsOf(3'000, 16, 1, 4, 8)}}},
        .regions = RegionFacts{.count = 20, .bytes = 140 * gibibyte, .largestBytes = 9 * gibibyte, .regionsRead = 20},
        .cluster = ClusterPlan()};
}

using TableCase = Case<std::function<void(TableFacts&)>>;

auto withFamily(const FamilySchema& family, const std::optional<FamilyFacts>& cells = {}) {
    return [=](TableFacts& facts) {
        facts.schema.families.push_back(family);
        if (cells) facts.rows->families[family.name] = *cells;
    };
}

auto withRegions(std::size_t count, std::uint64_t gigabytes, std::uint64_t largest) {
    return [=](TableFacts& facts) { facts.regions = {count, gigabytes * gibibyte, largest * gibibyte}; };
}

auto withAttribute(const std::string& name, std::uint64_t size) {
    return [=](TableFacts& facts) { facts.schema.attributes[name] = std::to_string(size); };
}

std::vector<TableCase> familyCases() {
    return {
        {"many-families", "has 4 families", [](auto& f) { f.schema.families = {{"a"}, {"b"}, {"c"}, {"d"}}; }},
        {"many-families", "", withFamily({"x"})},
        {"many-versions", "keeps 100 versions", withFamily({"x", {{"VERSIONS", "100"}}})},
        {"many-versions", "keeps every version", withFamily({"x", {{"VERSIONS", "2147483647"}}})},
        {"many-versions", "", withFamily({"x", {{"VERSIONS", "99"}}})},
        {"min-versions-without-ttl", "MIN_VERSIONS 1 and no TTL",
         withFamily({"x", {{"VERSIONS", "3"}, {"MIN_VERSIONS", "1"}, {"TTL", "FOREVER"}}})},
        {"min-versions-without-ttl", "", withFamily({"x", {{"MIN_VERSIONS", "0"}}})},
        {"min-versions-not-below", "MIN_VERSIONS 1 and VERSIONS 1",
         withFamily({"x", {{"MIN_VERSIONS", "1"}, {"TTL", "9"}}})},
        {"min-versions-not-below", "MIN_VERSIONS 5 and VERSIONS 1",
         withFamily({"x", {{"MIN_VERSIONS", "5"}, {"TTL", "9"}}})},
        {"min-versions-not-below", "", withFamily({"x", {{"VERSIONS", "2"}, {"MIN_VERSIONS", "1"}, {"TTL", "9"}}})},
    };
}

std::vector<TableCase> rowCases() {
    return {
        {"uneven-families", "'x' has 40 rows where 'd' has 4,000 (estimated from a sample of 4,000 rows)",
         withFamily({"x"}, cellsOf(40, 16, 1, 4, 8))},
        {"uneven-families", "", withFamily({"x"}, cellsOf(201, 16, 1, 4, 8))},
        {"uneven-families", "", withFamily({"x"})}, // not measured
        {"uneven-families", "",
         [](auto& f) { f.rows->families = {{"d", cellsOf(99, 9, 1, 4, 8)}, {"e", cellsOf(1, 9, 1, 4, 8)}}; }},
        {"long-family-name", "12 bytes long.", withFamily({"measurements"})},
        {"long-family-name", "save 18% of its bytes", withFamily({"measurements"}, cellsOf(4'000, 16, 12, 4, 8))},
        {"long-family-name", "", withFamily({"measurements"}, cellsOf(4'000, 16, 12, 4, 5'000))},
        {"long-family-name", "", withFamily({"metadata"})},
        {"long-qualifiers", "average 30 bytes and are 40%", withFamily({"x"}, cellsOf(4'000, 16, 1, 30, 8))},
        {"long-qualifiers", "", withFamily({"x"}, cellsOf(4'000, 16, 1, 16, 8))},
        {"long-qualifiers", "", withFamily({"x"}, cellsOf(4'000, 16, 1, 30, 900))},
        {"long-rowkeys", "average 67 bytes and are 67%",
         [](auto& f) { f.rows->families = {{"d", cellsOf(9, 67, 1, 4, 8)}}; }},
        {"long-rowkeys", "", [](auto& f) { f.rows->families = {{"d", cellsOf(9, 64, 1, 4, 8)}}; }},
        {"large-cells", "takes 9 MB", [](auto& f) { f.rows->families["d"].largestCellBytes = 9 * mebibyte; }},
        {"large-cells", "", [](auto& f) { f.rows->families["d"].largestCellBytes = 4 * mebibyte; }},
        {"wide-rows", "'r' has 100,000 cells, of 4 MB", [](auto& f) { f.rows->widest = {"r", 100'000, 4 * mebibyte}; }},
        {"wide-rows", "at least 50 cells, of an estimated 100 MB",
         [](auto& f) { f.rows->widest = {"r", 50, wideRowBytes, true}; }},
        {"wide-rows", "'ts' only rises", [](auto& f) { f.everWideningField = "ts"; }},
        {"wide-rows", "", [](auto& f) { f.rows->widest = {"r", 99'999, 99 * mebibyte}; }},
    };
}

std::vector<TableCase> regionCases() {
    return {
        {"one-region", "holds 30 GB in one region", withRegions(1, 30, 30)},
        {"one-region", "", [](auto& f) { f.regions = {1, 900 * mebibyte, 900 * mebibyte}; }},
        {"large-regions", "largest of 20 regions holds 12 GB", withRegions(20, 150, 12)},
        {"large-regions", "MAX_FILESIZE splits regions at 50 GB", withAttribute("MAX_FILESIZE", 50 * gibibyte)},
        {"large-regions", "", withRegions(20, 200, 11)},
        {"small-regions", "100 regions hold 1 GB on average", withRegions(100, 100, 2)},
        {"small-regions", "MAX_FILESIZE splits regions at 256 MB", withAttribute("MAX_FILESIZE", 256 * mebibyte)},
        {"small-regions", "", withRegions(100, 1, 0)},
        {"small-regions", "", withRegions(16, 20, 2)},
        {"regions-over-memory",
         "has 199 regions, and memory supports an estimated 198: 4 servers with an assumed 31 GB",
         withRegions(199, 1'500, 9)},
        {"regions-over-memory", "an estimated 12", withAttribute("MEMSTORE_FLUSHSIZE", 2 * gibibyte)},
        {"regions-over-memory", "", withRegions(198, 1'500, 9)},
        {"mismatched-splits", "No key can reach 5 of the 20 regions.", [](auto& f) { f.regions->unreachable = 5; }},
        {"mismatched-splits", "10 of the 20 regions are empty", [](auto& f) { f.regions->emptyRegions = 10; }},
        {"mismatched-splits", "", [](auto& f) { f.regions->emptyRegions = 9; }},
        {"mismatched-splits", "",
         [](auto& f) {
             f.regions->emptyRegions = 19;
             f.rows->rows = 30;
         }},
    };
}

std::vector<TableCase> tableCases() {
    std::vector<TableCase> all;
    for (const auto& some : {familyCases(), rowCases(), regionCases()}) all.insert(all.end(), some.begin(), some.end());
    return all;
}

using Properties = std::map<std::string, std::string>;

const std::string handlers = "hbase.regionserver.handler.count";
const std::string factor = "hbase.ipc.server.callqueue.handler.factor";
const std::string readRatio = "hbase.ipc.server.callqueue.read.ratio";
const std::string scanRatio = "hbase.ipc.server.callqueue.scan.ratio";
const std::string resultSize = "hbase.client.scanner.max.result.size";
const std::string retries = "hbase.client.retries.number";

// A tuned file, but for the changes. An empty value unsets a property.
std::vector<Advice> adviceOnSite(Properties changes, ServerHardware server = {}) {
    changes.merge(Properties{{readRatio, "0.5"},
                             {"zookeeper.session.timeout", "30000"},
                             {"dfs.namenode.avoid.read.stale.datanode", "true"},
                             {"dfs.namenode.avoid.write.stale.datanode", "true"},
                             {"dfs.client.read.shortcircuit", "true"},
                             {"dfs.domain.socket.path", "/var/run/dn"}});
    return adviceOn(SiteFacts{[&changes](const std::string& name) { return changes[name]; }, server});
}

std::vector<Case<Properties>> siteCases() {
    return {
        {"unreadable-value", "'2MB', which is not a number", {{resultSize, "2MB"}}},
        {"unreadable-value", "not a number", {{handlers, "30.0"}}},
        {"unreadable-value", "not a number", {{handlers, "3000000000"}}},
        {"unreadable-value", "not a number", {{readRatio, "0,5"}}},
        {"unreadable-value", "neither true nor false", {{"hbase.ipc.server.tcpnodelay", "yes"}}},
        {"unreadable-value", "", {{handlers, "0x20"}, {readRatio, ".5f"}, {"hbase.ipc.server.tcpnodelay", "TRUE"}}},
        {"handler-count", "is 300, where 8 cores times 4 disks suit about 32", {{handlers, "300"}}},
        {"handler-count", "is 15", {{handlers, "15"}}},
        {"handler-count", "", {{handlers, "64"}}},
        {"call-queues", "read.ratio is not set, and its default is 0", {{readRatio, ""}}},
        {"call-queues", "read.ratio is 60", {{readRatio, "60"}}},
        {"call-queues", "read.ratio is 1.0", {{readRatio, "1.0"}}},
        {"call-queues", "scan.ratio is 0.3, but", {{readRatio, "0"}, {scanRatio, "0.3"}}},
        {"call-queues", "the handlers have 1 queue", {{factor, "0"}}},
        {"call-queues", "reads have 1 queue", {{readRatio, "0.3"}, {scanRatio, "0.3"}}},
        {"call-queues", "", {{factor, "0.5"}, {scanRatio, "0.3"}}},
        {"tcp-no-delay", "client.tcpnodelay is false", {{"hbase.ipc.client.tcpnodelay", "false"}}},
        {"tcp-no-delay", "", {{"hbase.ipc.client.tcpnodelay", "true"}}},
        {"zookeeper-session", "is not set, and its default is 90000 (90 s)", {{"zookeeper.session.timeout", ""}}},
        {"zookeeper-session", "is 30001", {{"zookeeper.session.timeout", "30001"}}},
        {"zookeeper-session", "", {{"zookeeper.session.timeout", "20000"}}},
        {"stale-datanodes", "write.stale.datanode is false", {{"dfs.namenode.avoid.write.stale.datanode", "false"}}},
        {"stale-datanodes", "", {}},
        {"short-circuit-reads", "its default is false", {{"dfs.client.read.shortcircuit", ""}}},
        {"short-circuit-reads", "dfs.domain.socket.path is not set", {{"dfs.domain.socket.path", ""}}},
        {"short-circuit-reads", "", {}},
        {"scanner-result-size", "(100 MB)", {{resultSize, "104857600"}}},
        {"scanner-result-size", "no limit", {{resultSize, "-1"}}},
        {"scanner-result-size", "(4 KB)", {{resultSize, "4096"}}},
        {"scanner-result-size", "", {{resultSize, "8388608"}}},
        {"client-retries", "about 0.6 s", {{retries, "3"}}},
        {"client-retries", "about 1828 s", {{retries, "100"}}},
        {"client-retries", "pause is 10", {{"hbase.client.pause", "10"}}},
        {"client-retries", "", {{"hbase.client.pause", "1000"}, {retries, "3"}}},
    };
}

// Empty if the findings are just what the case expects.
std::string unlessExpected(const auto& each, const std::vector<Advice>& advice) {
    std::string seen;
    for (const Advice& one : advice) seen += fmt::format(" [{}] {}", one.rule, one.evidence);
    const auto isSentence = [](const std::string& text) { return text.ends_with('.'); };
    const bool isRight = each.words.empty()
                             ? advice.empty()
                             : advice.size() == 1 && advice[0].rule == each.rule &&
                                   seen.find(each.words) != std::string::npos && isSentence(advice[0].evidence) &&
                                   isSentence(advice[0].reason) && isSentence(advice[0].fix);
    return isRight ? "" : fmt::format("{} '{}' gave:{}", each.rule, each.words, seen);
}

std::string untested(const auto& rules, const auto& cases) {
    std::set<std::pair<std::string_view, bool>> tested;
    for (const auto& each : cases) tested.emplace(each.rule, each.words.empty());
    std::string names;
    for (const auto& rule : rules) {
        if (!tested.contains({rule.name, true}) || !tested.contains({rule.name, false})) names.append(rule.name) += ' ';
    }
    return names;
}

} // namespace

class AdviceTest : public QObject {
    Q_OBJECT

private slots:
    void eachTableRuleFiresAloneOrStaysSilent() {
        for (const TableCase& each : tableCases()) {
            TableFacts facts = healthyTable();
            each.change(facts);
            QCOMPARE(unlessExpected(each, adviceOn(facts)), "");
        }
    }

    void eachSiteRuleFiresAloneOrStaysSilent() {
        for (const auto& each : siteCases()) QCOMPARE(unlessExpected(each, adviceOnSite(each.change)), "");
    }

    void noRuleLacksEitherCase() {
        QCOMPARE(untested(tableRules(), tableCases()), "");
        QCOMPARE(untested(siteRules(), siteCases()), "");
    }

    void theManualListsEveryRule() {
        QFile page(ROWSCOPE_ADVICE_PAGE);
        QVERIFY(page.open(QFile::ReadOnly));
        const std::string text = page.readAll().toStdString();
        const auto isListed = [&text](const auto& rule) {
            return text.find(fmt::format("| `{}`", rule.name)) != std::string::npos;
        };
        QVERIFY(std::ranges::all_of(tableRules(), isListed));
        QVERIFY(std::ranges::all_of(siteRules(), isListed));
    }

    void unknownFactsGiveNoFindings() {
        QVERIFY(adviceOn(TableFacts()).empty());
        QVERIFY(adviceOn(TableFacts{.schema = healthyTable().schema}).empty());
    }

    void aFamilyThatIsToBeDroppedIsNotJudged() {
        TableFacts facts = healthyTable();
        facts.rows->families["gone"] = cellsOf(1, 16, 4, 90, 8);
        QVERIFY(adviceOn(facts).empty());
    }

    void theGravestComesFirstAndNamesItsSetting() {
        TableFacts facts = healthyTable();
        withFamily({"measurements", {{"MIN_VERSIONS", "2"}}})(facts);
        const std::vector<Advice> advice = adviceOn(facts);
        QCOMPARE(advice.size(), 3U);
        QCOMPARE(advice[0].rule, "min-versions-not-below");
        QCOMPARE(advice[0].family + ':' + advice[0].setting, "measurements:MIN_VERSIONS");
        QCOMPARE(advice[2].rule, "long-family-name");
    }

    void handlersFollowTheHardware() {
        QVERIFY(adviceOnSite({{handlers, "300"}}, {.cores = 32, .disks = 12}).empty());
        QCOMPARE(adviceOnSite({}, {.cores = 32, .disks = 12}).at(0).fix, "Set it to about 384.");
    }
};

QTEST_GUILESS_MAIN(AdviceTest)
#include "advice_test.moc"
