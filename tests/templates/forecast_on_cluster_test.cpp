// Creates and loads every template on a real HBase, which must hold and read what the forecast said.
#include "app/transfer/sample_load.h"
#include "app/workspace/design_templates.h"
#include "engine/design/forecast.h"
#include "engine/design/key_matcher.h"
#include "engine/design/sample_generator.h"
#include "tests/connectors/native/cluster_fixture.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;

namespace {

std::vector<const Design*> allDesigns() {
    std::vector<const Design*> all;
    for (const DesignTemplate& each : designTemplates()) {
        for (const Design& design : each.designs) all.push_back(&design);
    }
    return all;
}

} // namespace

class ForecastOnClusterTest : public QObject {
    Q_OBJECT

private slots:
    void theClusterBearsItOut_data() {
        QTest::addColumn<int>("index");
        int index = 0;
        for (const Design* design : allDesigns()) QTest::newRow(design->name.c_str()) << index++;
    }

    void theClusterBearsItOut() {
        QFETCH(const int, index);
        const Design& design = *allDesigns().at(index);
        const Sample sample =
            generateSample(std::get<GeneratedSource>(design.sample.origin), design.sample.orderBy, {});
        const KeyForecast predicted = forecast(design, sample, nullptr, {}).key;
        m_table = m_fixture.create(design.allFamilies(sample.fieldNames()), predicted.splitKeys).name();
        loadSample(connection(), m_table, sample, design.layout, {}, {});

        const std::vector<RegionInfo> regions = connection().regions(m_table, {}, {});
        QCOMPARE(regions.size(), predicted.simulation.regions.size());
        for (std::size_t i = 0; i < regions.size(); ++i)
            QCOMPARE(read({.rows = {regions[i].startKey, regions[i].endKey}}).size(),
                     predicted.simulation.regions[i].rows);

        QVERIFY(!design.queries.empty());
        for (std::size_t i = 0; i < design.queries.size(); ++i) {
            const FieldQuery& query = design.queries[i].query;
            const ReadCost& cost = predicted.reads[i];
            const KeyMatcher matcher(predicted.keys->recipe, query, {}, Spelling::AsStored);
            const std::uint64_t limit = query.newest ? query.newest->count : sample.size();
            m_rowsReceived = m_pages = 0;
            const std::uint64_t before = rowsServed();
            const std::uint64_t matches = readRanges(cost.plan, matcher, cost.plan.stopsEarly ? limit : sample.size());
            const auto told = [&query](std::uint64_t rows) { return fmt::format("{}: {}", query.text(), rows); };
            QCOMPARE(told(m_rowsReceived), told(cost.rowsRead));
            // The servers count a row again when a reply has ended inside it.
            const std::uint64_t served = rowsServed() - before;
            QVERIFY2(served >= cost.rowsRead && served <= cost.rowsRead + m_pages, told(served).c_str());
            if (cost.plan.uncheckedFields.empty()) QCOMPARE(told(std::min(matches, limit)), told(cost.rowsReturned));
        }
    }

private:
    Connection& connection() { return m_fixture.connection(); }

    std::vector<Bytes> read(const Scan& scan) {
        const std::unique_ptr<Scanner> scanner = connection().openScanner(m_table, scan, {});
        std::vector<Bytes> rows;
        for (bool hasMore = true; hasMore;) {
            const ScanPage page = scanner->next({});
            for (const CellView& cell : page.cells) {
                if (rows.empty() || rows.back() != cell.row) rows.emplace_back(cell.row);
            }
            hasMore = page.resumeAfter.has_value();
            ++m_pages;
        }
        m_rowsReceived += rows.size();
        return rows;
    }

    // By the region servers' own count.
    std::uint64_t rowsServed() { return totalOf(connection().regions(m_table, {}, {})).readRequests; }

    // As an application would: each range is asked for as many rows as it still owes.
    std::uint64_t readRanges(const QueryPlan& plan, const KeyMatcher& matcher, std::uint64_t limit) {
        std::uint64_t total = 0;
        for (const KeyRange& range : plan.ranges) {
            Scan scan{.rows = range, .reversed = plan.reversed, .rowLimit = limit};
            for (bool hasMore = true; hasMore && scan.rowLimit > 0;) {
                const std::vector<Bytes> rows = read(scan);
                const auto matches =
                    std::ranges::count_if(rows, [&](const Bytes& row) { return matcher.matches(row); });
                hasMore = rows.size() == scan.rowLimit;
                if (hasMore) scan.resumeAfter = {rows.back()};
                scan.rowLimit = scan.rowLimit.value() - matches;
                total += matches;
            }
        }
        return total;
    }

    ClusterFixture m_fixture;
    TableName m_table;
    std::uint64_t m_rowsReceived = 0;
    std::uint64_t m_pages = 0;
};

QTEST_GUILESS_MAIN(ForecastOnClusterTest)
#include "forecast_on_cluster_test.moc"
