#pragma once

#include "app/studio/regions/tiled_table.h"
#include "app/studio/regions/watched_table.h"

#include <QWidget>

class QComboBox;

namespace rowscope {

class RegionMap;
class ToneLabel;

// The region map of a watched table, with a line on whatever is marked in it.
class MapPanel : public QWidget {
    Q_OBJECT
public:
    explicit MapPanel(WatchedTable& watched);

protected:
    void hideEvent(QHideEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void layOut();
    void showTiles(TiledTable tiled);
    void showMarks();
    void showSelection();
    void select(const std::vector<std::size_t>& tiles);
    KeyRange rowsOf(std::size_t tile) const;
    QString tipOf(std::size_t tile) const;

    WatchedTable& m_watched;
    QComboBox* m_width;
    RegionMap* m_map;
    ToneLabel* m_marks;
    TiledTable m_tiled; // a moment behind the watched load; the map has its tiles
    Job m_job;
};

} // namespace rowscope
