// Measures the Regions page and the Connection page on tables of 200 and 100,000 regions, each under load and with five
// weeks of history. Each probe runs in a process of its own.
#include "app/monitor/load_history.h"
#include "app/monitor/load_tracker.h"
#include "app/studio/application.h"
#include "app/studio/core/load_monitor.h"
#include "app/studio/main_window.h"
#include "median.h"
#include "meters.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QProcess>
#include <QTableView>
#include <QTemporaryDir>

#include <iostream>
#include <random>

namespace {

using namespace rowscope;

const TableName table = TableName::parse("wide");

Bytes keyOf(std::size_t region) {
    return fmt::format("meter-{:07}", region);
}

// As closely spaced as the history keeps samples of that age.
Timestamp spacingAt(Timestamp age) {
    constexpr Timestamp minute = 60'000;
    constexpr Timestamp hour = 60 * minute;
    constexpr std::array<std::pair<Timestamp, Timestamp>, 5> tiers{{{168 * hour, 6 * hour},
                                                                    {24 * hour, hour},
                                                                    {6 * hour, 15 * minute},
                                                                    {hour, 3 * minute},
                                                                    {15 * minute, minute / 2}}};
    const auto* tier = std::ranges::find_if(tiers, [age](const auto& each) { return age > each.first; });
    return tier == tiers.end() ? localSamplingInterval : tier->second;
}

// Every region has some made-up traffic, and a hot one wanders.
void generate(std::size_t regions) {
    const Target store = Workspace(Workspace::defaultFolder()).resolve("").target;
    const std::unique_ptr<Connection> connection = openConnection(store, Access::ReadWrite);
    std::vector<Bytes> splits;
    for (std::size_t region = 1; region < regions; ++region) splits.push_back(keyOf(region));
    connection->createTable({table, {{"d"}}}, splits, {});

    const Timestamp now = systemClock().now();
    LoadSnapshot snapshot = LoadTracker().add(connection->loadReport({}), now);
    LoadHistory history(Workspace::defaultFolder(), store.text());
    std::mt19937 random(1);
    int samples = 0;
    for (snapshot.to = now - LoadHistory::keptTime; snapshot.to < now - localSamplingInterval; ++samples) {
        snapshot.from = snapshot.to;
        snapshot.to += spacingAt(now - snapshot.from);
        const std::uint64_t seconds = (snapshot.to - snapshot.from) / 1000;
        const std::size_t hot = static_cast<std::size_t>(samples) * regions / 1500;
        for (std::size_t index = 0; index < regions; ++index) {
            WatchedRegion& region = snapshot.tables.front().regions[index];
            const std::uint64_t reads = random() % 50;
            const std::uint64_t writes = index == hot ? 9000 : random() % 20;
            region.hasTraffic = true;
            region.latest = {reads * seconds, writes * seconds, static_cast<double>(reads),
                             static_cast<double>(writes)};
            region.storeFileBytes = (1000 + (index % 977) + samples) * mebibyte;
            region.memstoreBytes = random() % 128 * mebibyte;
            region.storeFileCount = 1 + (random() % 6);
        }
        history.record(snapshot);
    }
    fmt::print("{} regions, {} samples over five weeks: a history of {:.1f} MB\n", regions, samples,
               static_cast<double>(std::filesystem::file_size(history.path())) / mebibyte);
    std::fflush(stdout);
}

// A thousand writes a second: most to one region, and the rest to up to 2,000 others.
void write(const Worker& worker, std::size_t regions) {
    std::mt19937 random(1);
    const std::size_t step = std::max<std::size_t>(regions / 2000, 1);
    while (!worker.stop.stop_requested()) {
        std::vector<RowMutation> rows(100);
        for (RowMutation& row : rows) {
            const std::size_t region = random() % 5 == 0 ? random() % regions / step * step : regions / 3;
            row = {keyOf(region) + std::to_string(random()), {Change::put({"d", "q"}, "v")}};
        }
        worker.connection.mutateAll(table, rows, worker.stop);
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
}

template <typename Widget>
Widget& shown(const QWidget& window, const QString& name) {
    for (Widget* widget : window.findChildren<Widget*>()) {
        if (widget->isVisible() && widget->accessibleName() == name) return *widget;
    }
    fail(ErrorKind::Internal, "The window shows no {}.", name.toStdString());
}

void press(QWidget& widget, Qt::Key key) {
    for (QAction* action : widget.actions()) {
        if (action->shortcuts().contains(key)) action->trigger();
    }
    QKeyEvent event(QEvent::KeyPress, key, {});
    QApplication::sendEvent(&widget, &event);
}

// Times every repaint of a window, from its request to the screen.
class RepaintMeter : public QObject {
public:
    explicit RepaintMeter(QWidget& window) { window.installEventFilter(this); }

    std::vector<double> millis;

    bool eventFilter(QObject* window, QEvent* event) override {
        if (event->type() != QEvent::UpdateRequest) return false;
        QElapsedTimer timer;
        timer.start();
        window->event(event);
        millis.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
        return true;
    }
};

// Prints the figures that measure() names.
int probe(std::size_t regions) {
    Studio studio(Workspace::defaultFolder());
    LiveConnection& link = *studio.connections().front();
    MainWindow window(studio, {&link, {}, table});
    window.resize(1440, 880);
    window.show();
    waitUntil([&] { return link.state() == LiveConnection::State::Listed && !link.hasJobs(); });
    Job load(link, Job::Length::Long);
    load.start([regions](const Worker& worker) { write(worker, regions); }, [] {},
               [](const Error& error) { throw error; });

    const StallMeter stalls;
    RepaintMeter repaints(window);
    std::vector<double> whole;
    // No user does two things within one turn of the event loop.
    const auto breathe = [] {
        const QDeadlineTimer end(5);
        waitUntil([&] { return end.hasExpired(); });
    };
    const auto look = [&](int millis) {
        const QDeadlineTimer end(millis);
        waitUntil([&] { return end.hasExpired() && studio.computers().activeThreadCount() == 0; });
        breathe();
        window.update();
        breathe();
        whole.push_back(repaints.millis.back());
    };
    const auto chooseEach = [&](const QString& name, const std::function<void()>& then) {
        auto& box = shown<QComboBox>(window, name);
        for (int index = box.count() - 1; index >= 0; --index) {
            box.setCurrentIndex(index);
            emit box.activated(index);
            breathe();
            then();
        }
    };

    emit studio.regionsRequested(&link, table);
    look(10'000);
    if (studio.watch(link)->snapshot()->find(table)->totals.latest.writes == 0)
        fail(ErrorKind::Internal, "No load shows.");
    chooseEach("Metric", [&] { chooseEach("Time span", [&] { look(300); }); });
    for (const char* name : {"Region map", "Heat map"}) {
        for (const Qt::Key key : {Qt::Key_Plus, Qt::Key_Plus, Qt::Key_Left, Qt::Key_Right, Qt::Key_Minus, Qt::Key_0}) {
            press(shown<QWidget>(window, name), key);
            look(200);
        }
    }
    shown<QTableView>(window, "Regions").selectAll();
    look(4000);
    for (const char* filter : {"meter-00001", ""}) {
        shown<QLineEdit>(window, "Filter regions").setText(filter);
        look(2000);
    }
    studio.commands().run(Command::ConnectionPage);
    look(3000);
    chooseEach("Metric", [&] { look(1000); });
    std::vector<double>& all = repaints.millis;
    std::ranges::sort(all);
    fmt::print("{} {} {} {} {}\n", median(whole), all[all.size() * 99 / 100], all.back(), stalls.longestMillis(),
               residentMegabytes("VmHWM:"));
    return 0;
}

int measure() {
    std::vector<QByteArrayList> results;
    for (const int regions : {200, 100'000}) {
        const QTemporaryDir home;
        qputenv("ROWSCOPE_HOME", home.path().toLocal8Bit());
        generate(regions);
        QProcess process;
        process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        process.start(QApplication::applicationFilePath(), {QString::number(regions)});
        if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
            return 1;
        results.push_back(process.readAll().trimmed().split(' '));
    }
    int figure = 0;
    for (const char* name : {"Median repaint of the whole window, ms", "99th percentile of all paints, ms",
                             "Slowest paint, ms", "Longest stall, ms", "Peak memory, MB"}) {
        const double few = results[0].at(figure).toDouble();
        const double many = results[1].at(figure++).toDouble();
        fmt::print("{}: {:.1f} with 200 regions, {:.1f} with 100,000: ratio {:.2f}\n", name, few, many, many / few);
    }
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    const std::unique_ptr<QApplication> application = makeApplication(argc, argv);
    try {
        return argc == 2 ? probe(std::stoul(argv[1])) : measure();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
