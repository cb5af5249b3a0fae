#pragma once

#include "app/studio/overview/watched_connection.h"

#include <QAbstractTableModel>

namespace rowscope {

// The lines of a ranking, in the columns that suit its level.
class RankingModel : public QAbstractTableModel {
    Q_OBJECT
public:
    explicit RankingModel(const WatchedConnection& watched, QObject* parent = nullptr);

    // True if it is another ranking, and not the same one of a later sample.
    bool setOverview(std::shared_ptr<const LoadOverview> overview);
    const RankedLine& lineAt(int row) const { return m_overview->ranking.lines.at(row); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    enum class Field;

    static std::vector<Field> fieldsOf(const LoadOverview& overview);
    QString titleOf(Field field) const;
    QString textOf(const RankedLine& line, Field field) const;
    QString figureOf(const RankedLine& line, Field field) const;
    QVariant markOf(const RankedLine& line) const;
    bool isDead(const RankedLine& line) const;

    const WatchedConnection& m_watched;
    std::shared_ptr<const LoadOverview> m_overview;
    std::vector<Field> m_fields;
};

} // namespace rowscope
