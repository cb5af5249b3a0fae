#include "app/studio/regions/heat_panel.h"

#include "app/monitor/load_history.h"
#include "widgets/controls.h"
#include "widgets/design/save_image.h"
#include "widgets/design/tones.h"
#include "widgets/load/heat_map.h"
#include "widgets/text.h"

#include <QComboBox>

namespace rowscope {
namespace {

constexpr Timestamp minute = 60'000;
constexpr Timestamp hour = 60 * minute;
constexpr Timestamp day = 24 * hour;

} // namespace

struct HeatPanel::Reading {
    std::shared_ptr<const HeatPicture> picture;
    Timestamp lastSample = 0;
};

HeatPanel::HeatPanel(WatchedTable& watched)
    : m_watched(watched), m_span(named(new QComboBox(this), tr("Time span"))),
      m_map(new HeatMap(LoadHistory::keptTime)), m_back(button({}, Role::Link)),
      m_failure(named(new ToneLabel, tr("History failure"))), m_job(watched.table().studio().computers()) {
    const std::array<std::pair<QString, Timestamp>, 7> spans{{{tr("Last 5 minutes"), 5 * minute},
                                                              {tr("Last 15 minutes"), 15 * minute},
                                                              {tr("Last hour"), hour},
                                                              {tr("Last 6 hours"), 6 * hour},
                                                              {tr("Last day"), day},
                                                              {tr("Last week"), 7 * day},
                                                              {tr("Last five weeks"), LoadHistory::keptTime}}};
    for (const auto& [name, length] : spans) m_span->addItem(name, QVariant::fromValue<qint64>(length));
    m_span->setCurrentIndex(1);
    m_job.setTitle(tr("Reading the history of %1…").arg(toQt(watched.table().name().text())));
    QLabel* hint = label(tr("key range by time; the wheel zooms time, and keys on their axis"), Role::Muted);
    hint->setMinimumWidth(1);
    QVBoxLayout* column = columnOf({m_map, m_failure}, this, {12, 2, 12, 4}, 2);
    column->insertLayout(0, rowOf({label(tr("Heat map"), Role::Heading), hint, nullptr, m_back,
                                   saveAsImageButton(*m_map, toQt(watched.table().name().name) + "-heat")}));
    m_map->setContextMenuPolicy(Qt::DefaultContextMenu);
    QSizePolicy steady = m_back->sizePolicy();
    steady.setRetainSizeWhenHidden(true);
    m_back->setSizePolicy(steady);

    connect(m_span, &QComboBox::currentIndexChanged, this, &HeatPanel::goToNow);
    connect(m_back, &QPushButton::clicked, this, [this] {
        m_map->setFocus();
        m_map->resetAction()->trigger();
    });
    connect(&watched.monitor(), &LoadMonitor::sampled, this, &HeatPanel::follow);
    connect(&watched.monitor(), &LoadMonitor::stateChanged, this, &HeatPanel::showState);
    connect(&watched, &WatchedTable::looksChanged, this, &HeatPanel::showLooks);
    connect(&watched, &WatchedTable::loadChanged, this, &HeatPanel::showSelection);
    connect(&watched, &WatchedTable::selectionChanged, this, &HeatPanel::showSelection);
    connect(m_map, &HeatMap::timesChanged, this, &HeatPanel::followUser);
    connect(m_map, &HeatMap::keysChanged, this, &HeatPanel::showState);
    connect(m_map, &HeatMap::wasReset, this, &HeatPanel::goToNow);
    connect(m_map, &HeatMap::selected, this, [&watched](const KeyRange& rows) { watched.select(rows); });
    connect(m_map, &HeatMap::activated, this,
            [&watched] { watched.table().studio().commands().run(Command::BrowseRegion); });
    connect(m_map, &HeatMap::menuRequested, this,
            [this](const QPoint& place) { emit m_watched.menuRequested(place, m_map->actions()); });
    showLooks();
    showState();
}

QWidget* HeatPanel::spanChooser() const {
    return m_span;
}

void HeatPanel::showEvent(QShowEvent*) {
    read();
}

Timestamp HeatPanel::span() const {
    return m_zoomedLength.value_or(m_span->currentData().toLongLong());
}

// A reading that is under way is left to end, so that a stream of wishes still shows pictures.
void HeatPanel::read() {
    m_wantsReading = m_job.isRunning();
    if (m_wantsReading || !isVisible()) return;
    m_readAt = m_watched.table().studio().clock().now();
    std::optional<TimeRange> fixed;
    if (!m_isFollowing) {
        // With some to either side, to pan into.
        const auto [from, to] = m_map->view().times;
        fixed = {from - ((to - from) / 4), to + ((to - from) / 4)};
    }
    m_job.compute(
        [history = m_watched.monitor().history(), table = m_watched.table().name(), metric = m_watched.metric(),
         now = m_readAt, span = span(), fixed](const Progress&, const StopToken& stop) {
            const Timestamp last = history->lastSampleBefore(now).value_or(now);
            const TimeRange times = fixed.value_or(TimeRange{last - span, last});
            return Reading{std::make_shared<const HeatPicture>(history->picture(table, times, metric, stop)), last};
        },
        [this](Reading reading) { present(std::move(reading)); },
        [this](const Error& error) {
            m_readFailure = messageOf(error);
            showState();
        });
}

void HeatPanel::present(Reading reading) {
    m_readFailure.clear();
    m_lastSample = reading.lastSample;
    if (m_isFollowing) {
        TimeRange times{reading.lastSample - span(), reading.lastSample};
        // A short history fills the plot.
        if (!m_zoomedLength && !reading.picture->moments.empty())
            times.from = std::clamp(reading.picture->moments.front().times.from, times.from, times.to - 1);
        m_map->setTimes(times);
    }
    m_map->setPicture(std::move(reading.picture));
    showState();
    if (m_wantsReading) read();
}

// One more sample does not show in a long view.
void HeatPanel::follow() {
    const auto [from, to] = m_map->view().times;
    const Timestamp waited = std::abs(m_watched.table().studio().clock().now() - m_readAt);
    const bool isDue = waited >= std::min((to - from) / 1000, minute) || m_map->view().picture->moments.empty();
    if ((m_isFollowing && isDue) || !m_readFailure.isEmpty()) read();
}

void HeatPanel::followUser() {
    if (!m_lastSample) return;
    const auto [from, to] = m_map->view().times;
    m_isFollowing = to >= *m_lastSample;
    m_zoomedLength = to - from;
    if (m_isFollowing) m_map->setTimes({*m_lastSample - span(), *m_lastSample});
    showState();
    read();
}

void HeatPanel::goToNow() {
    m_isFollowing = true;
    m_zoomedLength.reset();
    read();
}

void HeatPanel::showState() {
    const LoadMonitor& monitor = m_watched.monitor();
    const QString failure = m_readFailure.isEmpty() ? monitor.historyFailure() : m_readFailure;
    m_failure->say(failure, Tone::Bad);
    m_failure->setVisible(!failure.isEmpty());
    m_back->setText(m_isFollowing ? tr("Reset zoom") : tr("Back to now"));
    m_back->setVisible(m_zoomedLength || !m_map->showsAllKeys());

    if (!m_map->view().picture->moments.empty())
        m_map->setMessage({});
    else if (!failure.isEmpty())
        m_map->setMessage(tr("There is no history to show."));
    else if (!m_lastSample)
        m_map->setMessage(tr("Reading the history…"));
    else if (m_isFollowing && m_watched.load() && !monitor.isPaused() && monitor.failure().isEmpty())
        m_map->setMessage(tr("The picture begins with the next sample, and grows while this connection is watched."));
    else
        m_map->setMessage(tr("Nothing was recorded of this table in this time."));
}

void HeatPanel::showLooks() {
    m_map->setLooks([keys = m_watched.keys()](BytesView key) { return toQt(keys.key(key)); },
                    m_watched.table().studio().timeStyle());
    read();
}

void HeatPanel::showSelection() {
    std::vector<KeyRange> ranges;
    const std::vector<std::size_t>& selection = m_watched.selection();
    for (auto first = selection.begin(); first != selection.end();) {
        const auto isBreak = [](std::size_t index, std::size_t next) { return next != index + 1; };
        const auto last = std::min(std::adjacent_find(first, selection.end(), isBreak), selection.end() - 1);
        const std::vector<WatchedRegion>& regions = m_watched.load()->regions;
        if (ranges.empty() ||
            !(ranges.back().end == regions[*first].startKey || ranges.back().contains(regions[*first].startKey)))
            ranges.push_back({regions[*first].startKey, {}});
        ranges.back().end = regions[*last].endKey;
        first = last + 1;
    }
    m_map->setSelection(std::move(ranges));
}

} // namespace rowscope
