#pragma once

#include "app/monitor/key_text.h"
#include "app/studio/core/load_monitor.h"
#include "app/studio/core/open_table.h"

namespace rowscope {

// What the parts of a table's Regions page share: its load, the metric that is shown, and the selected regions.
class WatchedTable : public QObject {
    Q_OBJECT
public:
    explicit WatchedTable(OpenTable& table);

    OpenTable& table() const { return m_table; }
    LoadMonitor& monitor() const { return *m_monitor; }
    // Each is null until there is a sample, and the second also while the table is disabled or gone.
    const std::shared_ptr<const LoadSnapshot>& snapshot() const { return m_snapshot; }
    const std::shared_ptr<const TableLoad>& load() const { return m_load; }
    const KeyText& keys() const { return m_keys; }
    // While the page is hidden, its signals wait.
    void setShown(bool isShown);

    LoadMetric metric() const { return m_metric; }
    void setMetric(LoadMetric metric);

    // Rising indexes into load()->regions. After a split or a merge it holds what took the selected regions' place.
    const std::vector<std::size_t>& selection() const { return m_selection; }
    void select(std::vector<std::size_t> selection);
    // The same, by indexes into an earlier load.
    void select(std::vector<std::size_t> selection, const TableLoad& within);
    // The primaries that overlap those rows.
    void select(const KeyRange& rows);
    std::vector<RegionInfo> selectedRegions() const;

    // The keys at which findings would split regions, so that the Split command starts from them too.
    std::map<EncodedName, Bytes> advisedSplits;

signals:
    void loadChanged();
    void looksChanged(); // the metric, the keys' text, or how times are shown
    void selectionChanged();
    // The page shows the commands for the selection there.
    void menuRequested(const QPoint& globalPosition, const QList<QAction*>& chartActions = {});

private:
    void follow();
    void readLooks();

    OpenTable& m_table;
    std::shared_ptr<LoadMonitor> m_monitor;
    std::shared_ptr<const LoadSnapshot> m_snapshot;
    std::shared_ptr<const TableLoad> m_load;
    KeyText m_keys;
    LoadMetric m_metric = LoadMetric::Writes;
    std::vector<std::size_t> m_selection;
    std::vector<std::size_t> m_toldSelection;
    std::optional<KeyRange> m_wantedRows; // selected before the first sample
    bool m_isShown = false;
    bool m_hasNews = false;
};

} // namespace rowscope
