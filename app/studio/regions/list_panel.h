#pragma once

#include "app/studio/regions/region_list_model.h"
#include "app/studio/regions/watched_table.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace rowscope {

class TextTable;

// The table of a watched table's regions: sorted, filtered, copied and exported.
class ListPanel : public QWidget {
    Q_OBJECT
public:
    ListPanel(WatchedTable& watched, CommandScope& scope);

    bool eventFilter(QObject* watched, QEvent* event) override;

protected:
    void hideEvent(QHideEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void list();
    void showListed(ListedRegions listed);
    void showColumns();
    void fitColumns();
    bool isLineSelected(int line) const;
    void showSelection(bool scrolls);
    void takeSelection();
    void copy();
    void exportTo(const QString& path);

    WatchedTable& m_watched;
    RegionListModel m_model;
    TextTable* m_view;
    QLineEdit* m_filter;
    QCheckBox* m_all;
    QLabel* m_count;
    Job m_lister;
    Job m_writer;
    bool m_isOutdated = false; // a sample came while the last was being listed
    bool m_isSyncing = false; // the view and the page are telling each other of a selection
    int m_fittedTo = -1; // what the columns were last fitted to: see showListed
};

} // namespace rowscope
