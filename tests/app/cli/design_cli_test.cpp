#include "tests/app/cli/program.h"
#include "tests/support/checks.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace rowscope;
using namespace std::string_literals;

class DesignCliTest : public QObject {
    Q_OBJECT

private slots:
    // A file for each host, over the same hours. The last host reports its first minute twice.
    void initTestCase() {
        for (int host = 0; host < 40; ++host) {
            std::string text = host == 39 ? "when,value\n2026-03-14 00:00,0\n" : "when,value\n";
            for (int minute = 0; minute < 120; ++minute)
                text += fmt::format("2026-03-14 {:02}:{:02},{}\n", minute / 60, minute % 60, minute);
            m_files += QString(" host%1.csv").arg(host + 10);
            m_program.write(fmt::format("host{}.csv", host + 10), text);
        }
    }

    void comparesKeysOnSeveralFiles() {
        const Finished run = design(R"x(--key "time(when) + _file" --key "_file + revtime(when)" --order-by when )x"
                                    R"x(--splits quantiles --json --query "_file=host12, newest 5 by when")x");
        QCOMPARE(run.err, ""s);
        const QJsonValue keys = QJsonDocument::fromJson(run.out.c_str())["keys"];
        QCOMPARE(keys[0]["verdict"].toString(), "hot");
        QCOMPARE(keys[1]["verdict"].toString(), "spread");
        QCOMPARE(keys[1]["overwritten"].toInt(), 1);
        QCOMPARE(keys[1]["regions"][7]["rows"].toInt(), 600);
        QCOMPARE(keys[1]["queries"][0]["rowsRead"].toInt(), 5);
        QCOMPARE(keys[1]["advice"][0]["rule"].toString(), "shared-keys");
    }

    void theReportReadsAsText() {
        const std::string report = design(R"x(--key "time(when) + _file" --order-by when --regions 4 )x"
                                          R"x(--query "when=2026-03-14 01:00..2026-03-14 01:02" --query _file=*12)x")
                                       .out;
        for (const char* words : {"4,801 rows, arriving in the order of when", "only rises", "1 row overwritten",
                                  "Hot: 1.0 of 4 servers", "|@@@@@@@@@@@", "1 scan, 80 rows read", "An index table"})
            QVERIFY2(report.find(words) != std::string::npos, (words + (" is not in " + report)).c_str());
    }

    void aDesignFileGivesItsCode() {
        m_program.write("a.design.json", R"x({"rowscopeDesign": 1, "table": "m:cpu", "key": "mod(2, value) + when",
                                              "sample": {"files": ["host10.csv"]}})x");
        QCOMPARE(m_program.run("design a.design.json --code create").out,
                 "create 'm:cpu', {NAME => 'd'}, {SPLITS => ['\\x01']}\n"s);
        QVERIFY(m_program.run("design a.design.json --code python").out.find("def row_key(value: int, when: str)") !=
                std::string::npos);
    }

    void mistakesAreExplained() {
        QCOMPARE(unlessFailed(design(""), 2, "--key"), ""s);
        QCOMPARE(unlessFailed(design("--key pad(when)"), 2, "like pad(host, 16)"), ""s);
        QCOMPARE(unlessFailed(design("--key when --query latest"), 2, "no part of a query"), ""s);
        QCOMPARE(unlessFailed(design("--key when --servers 5000"), 2, "limit of 1000"), ""s);
        QCOMPARE(unlessFailed(design("--key host"), 1, "the columns are 'when', 'value'"), ""s);
        QCOMPARE(unlessFailed(design("--key int32(when)"), 1, "line 2: int32(when) cannot hold"), ""s);
        QCOMPARE(unlessFailed(design("--key when --splits buckets"), 1, "starts with bucket"), ""s);
    }

private:
    Finished design(const QString& options) const { return m_program.run("design" + m_files + " " + options); }

    Program m_program;
    QString m_files;
};

QTEST_GUILESS_MAIN(DesignCliTest)
#include "design_cli_test.moc"
