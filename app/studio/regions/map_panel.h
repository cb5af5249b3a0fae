#pragma once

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

private:
    // What a tile stands for.
    struct Source {
        std::size_t index = 0; // into the table's holes, or else its regions
        bool isHole = false;
    };

    void showLoad();
    void showMarks(const TableLoad& load);
    void showSelection();
    void select(const std::vector<std::size_t>& tiles);
    KeyRange rowsOf(std::size_t tile) const;
    QString tipOf(std::size_t tile) const;

    WatchedTable& m_watched;
    QComboBox* m_width;
    RegionMap* m_map;
    ToneLabel* m_marks;
    std::vector<Source> m_sources;
};

} // namespace rowscope
