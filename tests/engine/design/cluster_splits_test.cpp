#include "connectors/open/open_connection.h"
#include "engine/design/split_plan.h"
#include "engine/model/byte_text.h"
#include "tests/hbase/test_cluster.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;
using namespace std::string_literals;

namespace {

using Method = SplitPlan::Method;

std::string joined(const std::vector<Bytes>& keys) {
    std::string text;
    for (const Bytes& key : keys) text.append(text.empty() ? "" : "\t").append(escapeBytes(key));
    return text;
}

std::string callOf(const SplitPlan& plan) {
    return fmt::format("{}\t{}\t{}\t{}", nameOf(plan.method), plan.regions, escapeBytes(plan.first),
                       escapeBytes(plan.last));
}

std::string ourAnswer(const SplitPlan& plan) {
    try {
        return joined(splitKeysOf(plan, nullptr));
    } catch (const Error&) {
        return "refused";
    }
}

// HBase's defaults, wide and narrow ranges, ends of unequal length, and ends in the wrong order.
const std::vector<SplitPlan> ranges{
    {Method::Hex},
    {Method::Hex, 0, Bytes(32, '0'), Bytes(32, 'f')},
    {Method::Hex, 0, "1A", "0Ff"},
    {Method::Hex, 0, "000007", "fff"},
    {Method::Hex, 0, "80000000", ""},
    {Method::Hex, 0, "100", "ff"},
    {Method::Decimal},
    {Method::Decimal, 0, "1000", "1199"},
    {Method::Decimal, 0, "", Bytes(25, '9')},
    {Method::Decimal, 0, "0", "9a"},
    {Method::Uniform},
    {Method::Uniform, 0, "a", "z"},
    {Method::Uniform, 0, "\x80", ""},
    {Method::Uniform, 0, "", "\1"},
    {Method::Uniform, 0, "user", "user\xFF\xFF\xFF\xFF\xFF\xFF"},
    {Method::Uniform, 0, "a", "a\0"s},
    {Method::EvenBytes, 0, Bytes(16, '0'), Bytes(16, 'f')},
    {Method::EvenBytes, 0, "a", "b"},
    {Method::EvenBytes, 0, "A", "zzz"},
    {Method::EvenBytes, 0, "\0"s, Bytes(12, '\xFF')},
    {Method::EvenBytes, 0, "ab\xF0", "ac"},
    {Method::EvenBytes, 0, "a", "a\0"s},
};

} // namespace

class ClusterSplitsTest : public QObject {
    Q_OBJECT

    QList<QByteArray> ask(const std::string& calls) const {
        return m_cluster.java({HBASE_SPLITS}, QByteArray::fromStdString(calls)).chopped(1).split('\n');
    }

    static TableName tableOf(std::size_t number) { return TableName::parse(fmt::format("presplit{}", number)); }

    void dropTables() const {
        for (const TableSummary& table : m_connection->tables({})) {
            if (!table.name.text().starts_with("presplit")) continue;
            m_connection->setEnabled(table.name, false, {});
            m_connection->dropTable(table.name, {});
        }
    }

    const TestCluster m_cluster = TestCluster::running();
    const std::unique_ptr<Connection> m_connection = openConnection({{}, m_cluster.address()}, Access::ReadWrite);

private slots:
    void initTestCase() { dropTables(); }
    void cleanupTestCase() { dropTables(); }

    void everyMethodEqualsHBaseFrom3To300Regions() {
        std::vector<SplitPlan> plans;
        std::string calls;
        for (SplitPlan plan : ranges) {
            for (plan.regions = 3; plan.regions <= 300; ++plan.regions)
                calls += callOf(plans.emplace_back(plan)) + '\n';
        }
        const QList<QByteArray> answers = ask(calls);
        QCOMPARE(answers.size(), std::ssize(plans));
        for (std::size_t i = 0; i < plans.size(); ++i)
            QVERIFY2(ourAnswer(plans[i]) == answers[i].toStdString(), callOf(plans[i]).c_str());
        QVERIFY(answers.count("refused") < answers.size() / 4);
    }

    void tablesThatHBaseSplitsHaveOurBoundaries() {
        const std::vector<SplitPlan> plans{{Method::EvenBytes, 10, Bytes(16, '0'), Bytes(16, 'f')},
                                           {Method::EvenBytes, 3, "a", "b"},
                                           {Method::EvenBytes, 5, "a", "b"},
                                           {Method::Hex, 3},
                                           {Method::Decimal, 4},
                                           {Method::Uniform, 7}};
        std::string calls;
        for (std::size_t i = 0; i < plans.size(); ++i)
            calls += fmt::format("{}\t{}\n", callOf(plans[i]), tableOf(i).text());
        ask(calls);
        for (std::size_t i = 0; i < plans.size(); ++i) {
            std::vector<Bytes> starts;
            for (const RegionInfo& region : m_connection->regions(tableOf(i), {}, {})) {
                if (!region.startKey.empty()) starts.push_back(region.startKey);
            }
            QCOMPARE(joined(starts), ourAnswer(plans[i]));
        }
    }
};

QTEST_GUILESS_MAIN(ClusterSplitsTest)
#include "cluster_splits_test.moc"
