#include "engine/design/advice/design_advice.h"
#include "engine/design/key_value.h"
#include "engine/design/layout_edits.h"
#include "engine/design/layout_study.h"
#include "engine/design/type_suggestion.h"
#include "engine/model/byte_text.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace rowscope;

namespace {

constexpr std::int64_t hour = 3'600'000;

// 3 meters, read every half hour for 2 days. Only the first reading has a note.
Sample readings() {
    SampleBuilder builder({"meter", "ts", "kwh", "note"}, {});
    std::uint64_t line = 0;
    for (std::int64_t step = 0; step < 96; ++step) {
        for (const char* meter : {"m1", "m2", "m3"}) {
            const std::vector<Bytes> record{meter, formatTime(1'767'225'600'000 + (step * hour / 2), TimeStyle::Utc),
                                            std::to_string(step) + ".5", line == 0 ? "first" : ""};
            builder.add(record, "readings", ++line);
        }
    }
    return builder.finish({}, {});
}

RowLayout layoutOf(std::string_view key, std::string_view qualifier = {}) {
    return {KeyRecipe::parse(key), qualifier.empty() ? std::nullopt : std::optional(KeyRecipe::parse(qualifier))};
}

std::string shaped(const RowLayout& from, RowShape shape) {
    const RowLayout layout = reshaped(from, shape, hour, readings());
    return layout.key.text() + (layout.qualifier ? " / " + layout.qualifier->text() : "");
}

// By the encoder that loads a table, with later records replacing earlier ones.
std::uint64_t bytesWhenLoaded(const RowLayout& layout, const Sample& sample) {
    const RowEncoder encoder(layout, sample);
    std::map<std::pair<Bytes, Bytes>, std::uint64_t> records;
    for (std::size_t record = 0; record < sample.size(); ++record) {
        const EncodedRecord encoded = encoder.encode(sample, record);
        std::uint64_t& bytes = records[{encoded.key, encoded.qualifier}] = 0;
        for (const auto& cell : encoded.cells)
            bytes +=
                storedBytesOf({encoded.key, cell.column.family, cell.column.qualifier, 0, CellType::Put, cell.bytes});
    }
    std::uint64_t total = 0;
    for (const auto& [key, bytes] : records) total += bytes;
    return total;
}

std::string suggestionFor(const std::vector<Bytes>& values) {
    SampleBuilder builder({"x"}, {});
    for (const Bytes& value : values) builder.add({&value, 1}, "f", 1);
    return std::string(nameOf(suggestedType(builder.finish({}, {}).fields.front())));
}

std::string rulesOn(const Design& design, const Sample& sample) {
    std::string names;
    for (const Advice& advice : adviseOnDesign(design, sample, forecast(design, sample, nullptr, {}).key, {}))
        names.append(names.empty() ? "" : " ") += advice.rule;
    return names;
}

} // namespace

class LayoutStudyTest : public QObject {
    Q_OBJECT

private slots:
    void aCellIsLaidOutAsHBaseDoes() {
        Bytes all;
        for (const Bytes& part : keyValuePartsOf({"row1", {"cf", "kwh"}, 1'767'225'600'000, CellType::Put, "1.5"}))
            all += part;
        // The buffer of HBase 2.6.4's KeyValue for the same cell.
        QCOMPARE(toHex(all),
                 "00 00 00 15 00 00 00 03 00 04 72 6F 77 31 02 63 66 6B 77 68 00 00 01 9B 76 DA A8 00 04 31 2E 35");
        QCOMPARE(all.size(), storedBytesOf({"row1", "cf", "kwh", 0, CellType::Put, "1.5"}));
    }

    void partsMoveBetweenKeyAndQualifier() {
        const RowLayout tall = layoutOf("bucket(8, meter) + pad(meter, 2) + revtime(ts)");
        QCOMPARE(shaped(tall, RowShape::Wide), "bucket(8, meter) + pad(meter, 2) / revtime(ts)");
        QCOMPARE(shaped(tall, RowShape::Bucketed), "bucket(8, meter) + pad(meter, 2) + time(ts, 1h) / offset(ts, 1h)");
        QCOMPARE(shaped(layoutOf("time(ts, 1d) + meter", "offset(ts, 1d)"), RowShape::Tall), "time(ts) + meter");
        QCOMPARE(shaped(layoutOf("time(ts, 1d) + meter", "offset(ts, 1d)"), RowShape::Bucketed),
                 "time(ts, 1h) + meter / offset(ts, 1h)");
        QCOMPARE(shaped(layoutOf("salt(4) + time(ts) + meter"), RowShape::Wide), "meter / time(ts)");
        QCOMPARE(shaped(layoutOf("pad(meter, 2) + revtime(ts) + int32(_line)"), RowShape::Wide),
                 "pad(meter, 2) / revtime(ts) + int32(_line)");

        const RowLayout text = layoutOf("meter + \"#\" + kwh");
        QCOMPARE(shaped(text, RowShape::Wide), "meter / kwh + \":\"");
        QVERIFY(reshaped(reshaped(text, RowShape::Wide, hour, readings()), RowShape::Tall, hour, readings()) == text);
        VERIFY_REFUSED(shaped(text, RowShape::Bucketed), InvalidArgument, "need a time in the rowkey");
        VERIFY_REFUSED(shaped(layoutOf("bucket(4, meter) + meter"), RowShape::Wide), InvalidArgument, "two fields");
    }

    void shapesAreMeasuredAsTheyWouldBeLoaded() {
        const Sample sample = readings();
        Design design{.layout = layoutOf("pad(meter, 2) + time(ts)")};
        design.layout.columns = {{"meter"}, {"ts"}, {"kwh", Column{"d", "k"}, ValueType::Double}};
        const LayoutStudy study = studyLayout(design, sample, 24 * hour, {});
        const std::array<std::uint64_t, 3> rows{288, 3, 6};
        const std::array<std::uint64_t, 3> widest{2, 97, 49};
        for (std::size_t i = 0; i < study.shapes.size(); ++i) {
            const LayoutStudy::Shape& shape = study.shapes[i];
            QCOMPARE(shape.rows.rows, rows[i]);
            QCOMPARE(shape.rows.totals().cells, 289U);
            QCOMPARE(shape.rows.widest.cells, widest[i]);
            QCOMPARE(shape.rows.totals().bytes(), bytesWhenLoaded(shape.layout, sample));
        }
        QCOMPARE(study.fields[2].firstCell->value, parseValue("0.5", ValueType::Double));
    }

    void overwrittenRecordsAndRecordsWithoutValuesAreMeasuredAsLoaded() {
        const Sample sample = readings();
        for (RowLayout layout : {layoutOf("meter"), layoutOf("meter", "time(ts)")}) {
            for (const bool isBare : {false, true}) {
                if (isBare) layout.columns = {{"ts"}, {"kwh"}};
                QCOMPARE(studyLayout({.layout = layout}, sample, hour, {}).rows.totals().bytes(),
                         bytesWhenLoaded(layout, sample));
            }
        }
    }

    void shortNamesSaveWhatWasPromised() {
        const Sample sample = readings();
        Design design{.layout = layoutOf("pad(meter, 2) + time(ts)"),
                      .families = {{"data", {{"VERSIONS", "2"}}}, {"d"}}};
        design.layout.family = "data";
        design.layout.columns = {{"note", Column{"data", "meta"}}};
        const LayoutStudy study = studyLayout(design, sample, hour, {});
        const Design shorter = withShortNames(design, sample);
        QCOMPARE(study.bytesSavedByShortNames,
                 bytesWhenLoaded(design.layout, sample) - bytesWhenLoaded(shorter.layout, sample));
        QVERIFY(shorter.families.front() == (FamilySchema{"da", {{"VERSIONS", "2"}}}));
        std::string columns;
        for (const FieldColumn& each : columnsOfFields(shorter.layout, sample))
            columns += each.column ? each.column->text() + ' ' : "";
        QCOMPARE(columns, "da:m da:ts da:k da:me ");
        QCOMPARE(studyLayout(shorter, sample, hour, {}).bytesSavedByShortNames, 0U);
    }

    void valuesThatDoNotFitAreCountedWithoutAKeyToo() {
        Design design;
        design.layout.columns = {{"meter", Column{"d", "m"}, ValueType::Int32}};
        const LayoutStudy study = studyLayout(design, readings(), hour, {});
        QCOMPARE(study.fields[0].misfits.records, 288U);
        QVERIFY(study.fields[0].misfits.why.find("'m1'") != std::string::npos);
        QVERIFY(study.problem.starts_with("Build a rowkey"));
    }

    void aSuggestedTypeLosesNothing() {
        const auto name = [](ValueType type) { return std::string(nameOf(type)); };
        QCOMPARE(suggestionFor({"1", "-20", "", "300.0"}), name(ValueType::Int32));
        QCOMPARE(suggestionFor({"1", "900000000"}), name(ValueType::Int64));
        QCOMPARE(suggestionFor({"0.5", "0.13200000000000001"}), name(ValueType::Double));
        QCOMPARE(suggestionFor({"1234567890.0123456789"}), name(ValueType::BigDecimal));
        QCOMPARE(suggestionFor({"2026-03-14 22:00:00"}), name(ValueType::EpochMillis));
        QCOMPARE(suggestionFor({"true", "False"}), name(ValueType::Boolean));
        QCOMPARE(suggestionFor({"12", "007"}), name(ValueType::Text));
        QCOMPARE(suggestionFor({"12", "C13"}), name(ValueType::Text));
        QCOMPARE(suggestionFor({""}), name(ValueType::Text));
    }

    void aDesignIsJudgedByTheRulesOfTables() {
        const Sample sample = readings();
        const Design healthy{.layout = layoutOf("md5(meter + ts, 2) + pad(meter, 2) + time(ts)")};
        QCOMPARE(rulesOn(healthy, sample), "");

        Design design = healthy;
        design.layout.columns = {{"note", Column{"n", "note"}}};
        design.cluster.dataBytes = 4'000 * gibibyte;
        QCOMPARE(rulesOn(design, sample), "uneven-families regions-over-memory");

        design = {.layout = layoutOf("meter", "time(ts)"), .splits = {.method = SplitPlan::Method::Listed}};
        QCOMPARE(rulesOn(design, sample), "one-region wide-rows");

        design = {.layout = layoutOf("hex(md5(meter + ts))"), .splits = {.method = SplitPlan::Method::Uniform}};
        QCOMPARE(rulesOn(design, sample), "mismatched-splits");
        design.splits = *adviseOnDesign(design, &sample, nullptr, nullptr).at(0).betterSplits;
        QCOMPARE(rulesOn(design, sample), "");
    }
};

QTEST_GUILESS_MAIN(LayoutStudyTest)
#include "layout_study_test.moc"
