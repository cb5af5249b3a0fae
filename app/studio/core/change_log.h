#pragma once

#include "app/tables/change_recorder.h"
#include "engine/model/time_text.h"

#include <QAbstractTableModel>
#include <QColor>

#include <deque>

namespace rowscope {

// The changes of this run on all connections, oldest first. Past its limits it forgets the oldest.
class ChangeLog : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Field { TimeField, ConnectionField, OutcomeField, CommandField, FieldCount };

    static constexpr std::size_t maxEntries = 10'000;
    static constexpr std::size_t maxBytes = 16'000'000;

    void add(const RecordedChange& change, const QString& connection, const QColor& color);
    void setTimeStyle(TimeStyle style);
    std::uint64_t forgottenCount() const { return m_forgotten; }
    // For HBase's shell. What was not applied is commented out.
    std::string script(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Entry {
        RecordedChange change;
        QString connection;
        QColor color;

        std::size_t bytes() const { return change.commands.size() + change.problem.size(); }
    };

    QString text(const Entry& entry, int field) const;

    std::deque<Entry> m_entries;
    std::size_t m_bytes = 0;
    std::uint64_t m_newestId = 0;
    std::uint64_t m_forgotten = 0;
    TimeStyle m_timeStyle = TimeStyle::Utc;
};

} // namespace rowscope
