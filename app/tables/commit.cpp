#include "app/tables/commit.h"

#include "app/tables/cell_reader.h"
#include "engine/model/family_settings.h"
#include "engine/model/time_text.h"

namespace rowscope {
namespace {

class RowCommit {
public:
    RowCommit(Connection& connection, const TableSchema& schema, Clock& clock, const Bytes& row, const RowEdits& edits)
        : m_connection(connection), m_schema(schema), m_clock(clock), m_row(row), m_edits(edits) {}

    void write(const StopToken& stop) {
        const Condition condition = m_edits.isNew ? checkAbsent(stop) : checkUnchanged(stop);
        std::optional<Timestamp> refillTime;
        if (m_edits.refills()) {
            // The markers must cover a write of this very millisecond, and the puts must be newer than the markers.
            m_clock.waitOut(m_clock.now());
            refillTime = m_clock.now();
        }
        if (!m_connection.mutate(m_schema.name, {m_row, m_edits.changes(refillTime)}, condition, stop).applied) {
            fail(ErrorKind::Conflict, "Someone else changed row {} during the commit.", quote(m_row));
        }
    }

    // Reads the row back, since HBase takes a write that no read will ever show without a word.
    void findUnseen(std::vector<std::string>& unseen, const StopToken& stop) const {
        std::map<Column, Fingerprint> shown;
        std::optional<Column> survivor;
        m_connection.forEachCell(m_schema.name, changedCells(), stop, [&](const CellView& cell) {
            const Column column = cell.column();
            const CellEdit* edit = m_edits.find(column);
            if (edit && edit->value)
                shown[column] = Fingerprint::of(cell);
            else if (!survivor && m_edits.erases(column))
                survivor = column;
        });
        if (survivor) {
            unseen.push_back(
                fmt::format("{} still shows: its timestamp is later than the delete. Delete that version by itself.",
                            name(*survivor)));
        }
        for (const auto& [column, edit] : m_edits.cells) {
            const auto found = shown.find(column);
            const Fingerprint* now = found == shown.end() ? nullptr : &found->second;
            if (edit.value && !isShown(edit, now))
                unseen.push_back(fmt::format("{} does not show: {}.", name(column), whyHidden(column, edit, now)));
        }
    }

    const std::optional<RowEdits>& overwriting() const { return m_overwriting; }

private:
    std::string name(const Column& column) const { return fmt::format("{} of row {}", column.text(), quote(m_row)); }

    Condition checkAbsent(const StopToken& stop) const {
        if (rowExists(m_connection, m_schema.name, m_row, stop)) {
            fail(ErrorKind::AlreadyExists, "Row {} exists already. Discard the new row, or edit the one that is there.",
                 quote(m_row));
        }
        return {{m_edits.cells.begin()->first, {}}};
    }

    // Compares fingerprints, then has the server hold the very values that matched while it writes.
    Condition checkUnchanged(const StopToken& stop) {
        Scan scan = Scan::ofRow(m_row);
        for (const auto& [column, edit] : m_edits.cells) {
            if (edit.guarded) scan.columns[column.family].insert(column.qualifier);
        }
        if (scan.columns.empty()) return {};
        std::map<Column, Cell> stored;
        for (Cell& cell : m_connection.get(m_schema.name, scan, stop)) stored[cell.column] = std::move(cell);

        Condition condition;
        RowEdits current = m_edits;
        std::string conflict;
        for (auto& [column, edit] : current.cells) {
            if (!edit.guarded) continue;
            const auto found = stored.find(column);
            std::optional<Fingerprint> now;
            Bytes value;
            if (found != stored.end()) {
                value = std::move(found->second.value);
                now = {found->second.timestamp, hashBytes(value)};
            }
            if (now != edit.seen && conflict.empty()) {
                conflict = fmt::format("{} has changed since it was read: {}.", name(column),
                                       now ? "it now holds " + quote(value) : "it is gone");
            }
            edit.seen = now;
            condition.push_back({column, std::move(value)});
        }
        if (conflict.empty()) return condition;
        m_overwriting = std::move(current);
        throw Error(ErrorKind::Conflict, conflict);
    }

    Scan changedCells() const {
        Scan scan = Scan::ofRow(m_row);
        if (m_edits.deleteRow) return scan;
        for (const auto& [column, edit] : m_edits.cells) scan.columns[column.family].insert(column.qualifier);
        for (const Bytes& family : m_edits.deletedFamilies) scan.columns[family].clear();
        return scan;
    }

    static bool isShown(const CellEdit& edit, const Fingerprint* now) {
        if (!now || now->hash != hashBytes(*edit.value)) return false;
        return edit.options.timestamp ? now->timestamp == *edit.options.timestamp : *now != edit.seen;
    }

    std::string whyHidden(const Column& column, const CellEdit& edit, const Fingerprint* now) const {
        const Timestamp time = m_clock.now();
        const Timestamp stamp = edit.options.timestamp.value_or(time);
        if (now && (now->timestamp > stamp || (!edit.options.timestamp && *now != edit.seen))) {
            return "a version with a newer timestamp, " + formatTime(now->timestamp, TimeStyle::Utc) + ", lies over it";
        }
        if (stamp < FamilySettings::of(m_schema.family(column.family)).oldestUnexpired(time)) {
            return "its timestamp, " + formatTime(stamp, TimeStyle::Utc) + ", is older than the family's TTL";
        }
        if (edit.options.ttlMillis && time - stamp > *edit.options.ttlMillis) return "its own TTL has passed";
        return "a delete marker with the same or a later timestamp hides it";
    }

    Connection& m_connection;
    const TableSchema& m_schema;
    Clock& m_clock;
    const Bytes& m_row;
    const RowEdits& m_edits;
    std::optional<RowEdits> m_overwriting;
};

bool isOfOneRow(ErrorKind kind) {
    return kind == ErrorKind::Conflict || kind == ErrorKind::AlreadyExists || kind == ErrorKind::InvalidArgument ||
           kind == ErrorKind::NotFound;
}

} // namespace

CommitReport commit(Connection& connection, const TableName& table, const StagedRows& rows, Clock& clock,
                    const Progress& progress, const StopToken& stop) {
    const TableSchema schema = connection.describe(table, stop);
    CommitReport result;
    for (const auto& [row, edits] : rows) {
        report(progress, result.committed.size() + result.refused.size(), rows.size());
        RowCommit one(connection, schema, clock, row, edits);
        try {
            throwIfStopped(stop);
            one.write(stop);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::Stopped) result.refused.push_back({row, error, one.overwriting()});
            if (isOfOneRow(error.kind())) continue;
            break;
        }
        result.committed.push_back(row);
        try {
            one.findUnseen(result.unseen, stop);
        } catch (const Error& error) {
            result.unseen.push_back(
                fmt::format("Row {} was written, but was not read back: {}", quote(row), error.what()));
        }
    }
    return result;
}

} // namespace rowscope
