#pragma once

#include "app/monitor/region_columns.h"

#include <QAbstractTableModel>

namespace rowscope {

// A table's regions as they were sorted and filtered.
struct ListedRegions {
    std::shared_ptr<const LoadSnapshot> snapshot;
    std::shared_ptr<const TableLoad> load;
    std::vector<std::size_t> regionOfLine;
    std::vector<int> lineOfRegion; // negative for one that is filtered out
    bool isHolder = false;

    // Lists the region in which that rowkey would lie, if the text is one.
    void listHolderOf(std::string_view escapedKey);
};

// A line for each listed region, and every one of regionColumns(). New figures never reset it, so a view stays put.
class RegionListModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    const ListedRegions& listed() const { return m_listed; }
    void setListed(ListedRegions listed, KeyText keys, TimeStyle style);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    QString textOf(const WatchedRegion& region, const RegionColumn& column) const;

    ListedRegions m_listed;
    KeyText m_keys;
    TimeStyle m_style{};
};

} // namespace rowscope
