#include "app/monitor/load_history.h"
#include "app/workspace/workspace.h"
#include "tests/app/cli/program.h"
#include "tests/connectors/native/cluster_fixture.h"
#include "tests/support/checks.h"

#include <QJsonDocument>
#include <QTest>

#include <csignal>

using namespace rowscope;
using namespace std::literals;

namespace {

bool has(const std::string& text, std::string_view words) {
    return text.find(words) != std::string::npos;
}

// Reads that stream into `text` until it has the words.
bool comesToSay(QProcess& process, QProcess::ProcessChannel channel, std::string& text, std::string_view words) {
    process.setReadChannel(channel);
    while (!has(text += process.readAll().toStdString(), words)) {
        if (!process.waitForReadyRead(120'000)) return false;
    }
    return true;
}

} // namespace

// One row of a table on a real cluster is written all the while.
class LoadCliTest : public QObject {
    Q_OBJECT

    void start(QProcess& process, const QString& words, const std::string& target) const {
        m_program.start(process, QProcess::splitCommand(words) << QString::fromStdString(m_table.name().text()) << "-c"
                                                               << QString::fromStdString(target));
    }

    ClusterFixture m_hbase;
    const TestTable m_table = m_hbase.create({{"f", {{"VERSIONS", "100000"}}}}, {"g", "p", "t"});
    const Program m_program{};
    std::jthread m_writer{[this](const StopToken& stop) {
        const std::vector<RowMutation> rows{{"hot", {Change::put(column("f:q"), "v")}}};
        for (; !stop.stop_requested(); std::this_thread::sleep_for(2ms))
            m_hbase.connection().mutateRows(m_table.name(), rows, {});
    }};

private slots:
    // A rate needs two reports of its region.
    void initTestCase() {
        const auto isReported = [this] {
            const LoadReport report = m_hbase.connection().loadReport({});
            const auto table = std::ranges::find(report.tables, m_table.name(), &TableReport::name);
            return std::ranges::count(table->regions, 0, &RegionReport::reportedAt) == 0;
        };
        QTRY_VERIFY_WITH_TIMEOUT(isReported(), 20'000);
    }

    // They run side by side, since each mostly waits.
    void aHotRegionIsListedFoundAndExamined() {
        const std::string url = m_hbase.cluster().url();
        QProcess regions;
        QProcess plain;
        QProcess examining;
        start(regions, "regions --json --seconds 8", url);
        start(plain, "hotspots --seconds 12", url);
        start(examining, "hotspots --seconds 12 --examine --json --read-only", url);

        const QJsonValue listed = QJsonDocument::fromJson(finish(regions).out.c_str())["tables"][0]["regions"];
        QCOMPARE(listed[1]["start_key"], "g");
        QVERIFY(listed[1]["writes_per_second"].toDouble() > 0);
        QCOMPARE(listed[2]["writes_per_second"], 0);

        const Finished text = finish(plain);
        QCOMPARE(text.exitCode, 0);
        for (const char* words : {"One region is hot with writes", "Start key: g,", "--examine"})
            QVERIFY2(has(text.out, words), (text.err + text.out).c_str());

        const QJsonValue finding = QJsonDocument::fromJson(finish(examining).out.c_str())["findings"][0];
        QCOMPARE(finding["kind"], "hot-row");
        QCOMPARE(finding["key"], "hot");
        QCOMPARE(finding["regions"][0]["start_key"], "g");
    }

    void aWatchOutlastsASilentMaster() {
        std::atomic<bool> answers = true;
        const Endpoint master = m_hbase.cluster().endpointOf("master");
        const LoopbackServer proxy(proxyTo(master.port, [&](Direction, BytesView) { return answers.load(); }));
        SavedConnection saved{.name = "proxied", .target = {.cluster = m_hbase.cluster().address()}};
        saved.target.cluster->aliases.push_back({master, proxy.endpoint()});
        Workspace(m_program.path("home")).saveConnection(saved);

        QProcess watch;
        start(watch, "hotspots --watch", "proxied");
        std::string out;
        std::string err;
        QVERIFY(comesToSay(watch, QProcess::StandardOutput, out, "Start key: g,"));
        answers = false;
        QVERIFY(comesToSay(watch, QProcess::StandardError, err, "gap"));
        answers = true;
        QVERIFY(comesToSay(watch, QProcess::StandardError, err, "Sampling again"));
        QCOMPARE(kill(static_cast<pid_t>(watch.processId()), SIGINT), 0);
        QCOMPARE(finish(watch).exitCode, 0);
        LoadHistory history(m_program.path("home"), saved.target.text());
        QVERIFY(history.totals(m_table.name(), {0, systemClock().now()}).writes > 0);
    }
};

QTEST_GUILESS_MAIN(LoadCliTest)
#include "load_cli_test.moc"
