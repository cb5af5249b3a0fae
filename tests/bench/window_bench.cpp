// Measures the window on a table of 10,000,000 cells. Each probe runs in a process of its own.
#include "app/studio/application.h"
#include "app/workspace/workspace.h"
#include "median.h"
#include "window_probes.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>

#include <iostream>
#include <random>

namespace {

using namespace rowscope;

constexpr int rowCount = 1'000'000;
constexpr int columnCount = 10;
constexpr int startRuns = 31;

void generate(const Target& store) {
    const std::unique_ptr<Connection> connection = openConnection(store, Access::ReadWrite);
    const auto create = [&](const char* name) {
        connection->createTable({TableName::parse(name), {{"d"}}}, {}, {});
        return TableName::parse(name);
    };
    std::mt19937_64 random(1);
    const TableName tall = create("tall");
    std::vector<RowMutation> batch;
    for (int row = 0; row < rowCount; ++row) {
        RowMutation& mutation = batch.emplace_back(fmt::format("meter-{:09}", row));
        for (int column = 0; column < columnCount; ++column)
            mutation.changes.push_back(
                Change::put({"d", fmt::format("c{}", column)}, std::to_string(random() % 100'000'000)));
        if (batch.size() == 5000) connection->mutateAll(tall, std::exchange(batch, {}), {});
    }
    RowMutation wide{"row"};
    for (int column = 0; column < 1'000'000; ++column)
        wide.changes.push_back(Change::put({"d", fmt::format("{:07}", column)}, "v"));
    connection->mutate(create("a_million_columns"), wide, {}, {});
    Bytes large(10'000'000, '\0');
    for (char& byte : large) byte = static_cast<char>(random());
    connection->mutate(create("a_10_MB_cell"), {"row", {Change::put({"d", "c"}, large)}}, {}, {});
}

// From starting the process to its first line of output.
double millisToAnswer(const QString& program, const QStringList& arguments) {
    QProcess process;
    QElapsedTimer timer;
    timer.start();
    process.start(program, arguments);
    if (!process.waitForReadyRead()) fail(ErrorKind::Internal, "{} did not answer.", program.toStdString());
    const double millis = static_cast<double>(timer.nsecsElapsed()) / 1e6;
    process.waitForFinished();
    return millis;
}

int measure() {
    const QTemporaryDir home;
    qputenv("ROWSCOPE_HOME", home.path().toLocal8Bit());
    generate(Workspace(Workspace::defaultFolder()).resolve("").target);

    const QString self = QApplication::applicationFilePath();
    std::vector<double> empty;
    std::vector<double> rows;
    for (int run = 0; run < startRuns; ++run) {
        empty.push_back(millisToAnswer(QApplication::applicationDirPath() + "/empty_window", {}));
        rows.push_back(millisToAnswer(self, {"start", "tall"}));
    }
    fmt::print("Empty Qt window {:.0f} ms, first rows {:.0f} ms: ratio {:.2f} (medians of {})\n", median(empty),
               median(rows), median(rows) / median(empty), startRuns);
    std::fflush(stdout);
    int failures = 0;
    for (const QStringList& probe :
         {QStringList{"scroll", "tall"}, {"open", "a_million_columns"}, {"open", "a_10_MB_cell"}}) {
        failures += QProcess::execute(self, probe) == 0 ? 0 : 1;
    }
    return failures;
}

} // namespace

int main(int argc, char** argv) {
    const std::unique_ptr<QApplication> application = makeApplication(argc, argv);
    try {
        return argc == 3 ? runProbe(argv[1], argv[2]) : measure();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
