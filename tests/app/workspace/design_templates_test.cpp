#include "app/workspace/design_templates.h"
#include "engine/design/forecast.h"
#include "engine/design/row_encoder.h"
#include "engine/design/sample_generator.h"
#include "engine/model/schema_rules.h"

#include <QDir>
#include <QTest>

using namespace rowscope;

namespace {

// What each design's notes claim: how its writes fall, and for each query whether the key serves it.
const std::map<std::string, std::string> claims{
    {"logs_by_time", "hot yes no"},
    {"logs_by_bucket", "spread yes no"},
    {"logs_by_host", "spread yes yes no"},
    {"logs_by_hash", "spread yes no no"},
    {"logs_by_number", "spread yes no no"},
    {"metrics", "spread yes no"},
    {"meter_readings", "spread yes yes no"},
    {"customers", "spread yes no"},
    {"orders", "spread yes no"},
    {"customer_records", "spread yes yes no"},
    {"order_lines", "spread yes no"},
    {"order_documents", "spread yes no"},
    {"lists_tall", "spread yes no"},
    {"lists_wide", "spread yes no"},
    {"pages", "spread yes yes no"},
    {"messages", "spread yes no no"},
};

std::vector<Design> allDesigns() {
    std::vector<Design> designs;
    for (const DesignTemplate& each : designTemplates()) std::ranges::copy(each.designs, std::back_inserter(designs));
    return designs;
}

Design designOf(const std::string& table) {
    const std::vector<Design> designs = allDesigns();
    return designs.at(std::ranges::find(designs, table, &Design::table) - designs.begin());
}

Sample sampleOf(const Design& design) {
    return generateSample(std::get<GeneratedSource>(design.sample.origin), design.sample.orderBy, {});
}

std::string findingsOf(const KeyForecast& key) {
    constexpr std::array verdicts{"spread", "uneven", "hot"};
    std::string text = verdicts.at(static_cast<std::size_t>(key.simulation.verdict));
    for (const ReadCost& read : key.reads) text += read.isServed ? " yes" : " no";
    return text;
}

} // namespace

class DesignTemplatesTest : public QObject {
    Q_OBJECT

private slots:
    void everyFileIsOffered() {
        QCOMPARE(allDesigns().size(), claims.size());
        QCOMPARE(std::size_t{QDir(":/templates").count()}, claims.size());
    }

    void theForecastFindsWhatTheNotesClaim_data() {
        QTest::addColumn<QString>("table");
        for (const auto& claim : claims) QTest::newRow(claim.first.c_str()) << QString::fromStdString(claim.first);
    }

    void theForecastFindsWhatTheNotesClaim() {
        QFETCH(QString, table);
        const Design design = designOf(table.toStdString());
        const Sample sample = sampleOf(design);
        QVERIFY(sample.size() >= 10'000 && sample.size() <= 30'000 && !design.notes.empty());

        const Forecast found = forecast(design, sample, nullptr, {});
        QCOMPARE(QString::fromStdString(found.key.problem + found.key.splitProblem), "");
        QCOMPARE(found.key.splitKeys.size(), 7U);
        QCOMPARE(found.key.keys->overwritten + found.key.keys->keyless, 0U);
        for (const ReadCost& read : found.key.reads) QVERIFY2(read.rowsReturned > 0, read.text().c_str());
        QCOMPARE(findingsOf(found.key).c_str(), claims.at(design.table).c_str());
        // A key to compare with is there to show the opposite.
        for (const KeyForecast& other : found.candidates)
            QVERIFY(other.problem.empty() && other.simulation.verdict != found.key.simulation.verdict);

        const RowEncoder encoder(design.layout, sample);
        const TableSchema schema = validated({TableName::parse(design.table), design.families});
        QVERIFY(encoder.families() == std::vector{schema.families.at(0).name});
        for (std::size_t record = 0; record < sample.size(); record += 7)
            QVERIFY(encoder.encode(sample, record).cells.front().field);
    }

    void eachCustomerHasOneRecordOfItsOwn() {
        const Sample sample = sampleOf(designOf("customer_records"));
        for (std::size_t record = 0; record < sample.size(); ++record) {
            const bool isFirst = sample.find("number")->at(record) == "0";
            QCOMPARE(sample.find("type")->at(record) == "customer", isFirst);
            QCOMPARE(sample.find("total")->at(record).empty(), isFirst);
        }
    }
};

QTEST_APPLESS_MAIN(DesignTemplatesTest)
#include "design_templates_test.moc"
