#pragma once

#include "app/tables/shown_cell.h"
#include "engine/model/limits.h"
#include "engine/model/mutation.h"

#include <functional>
#include <map>
#include <memory>
#include <set>

namespace rowscope {

inline constexpr std::size_t maxCellsPerStep = 100'000;
inline constexpr std::size_t maxBytesPerStep = 64 * mebibyte;

struct PutOptions {
    std::optional<Timestamp> timestamp;
    std::optional<std::int64_t> ttlMillis;

    bool operator==(const PutOptions&) const = default;
};

// What will happen to one cell: first the deletes, then the put or the increment.
struct CellEdit {
    bool guarded = false; // the commit is refused unless the cell is still `seen`
    std::optional<Fingerprint> seen;
    bool deleteAll = false;
    std::set<Timestamp> deletedVersions;
    std::shared_ptr<const Bytes> value; // shared with the undo history
    PutOptions options;
    std::optional<std::int64_t> increment;

    bool changesAnything() const { return deleteAll || !deletedVersions.empty() || value || increment; }
    bool operator==(const CellEdit&) const = default;
};

struct RowEdits {
    bool isNew = false; // the commit is refused if the row exists
    bool deleteRow = false;
    std::set<Bytes> deletedFamilies;
    std::map<Column, CellEdit> cells;

    const CellEdit* find(const Column& column) const;
    // Whether the column's stored versions all go.
    bool erases(const Column& column) const;
    // Whether it puts where it also erases, which takes two timestamps.
    bool refills() const;
    // Deletes first. With `refillTime`, markers are stamped just before it and puts at it.
    std::vector<Change> changes(std::optional<Timestamp> refillTime = {}) const;
    bool operator==(const RowEdits&) const = default;
};

using StagedRows = std::map<Bytes, RowEdits, std::less<>>;

struct StagedCounts {
    std::size_t puts = 0;
    std::size_t deletes = 0;
    std::size_t increments = 0;

    std::size_t total() const { return puts + deletes + increments; }
};

// Changes to one table that wait for a commit, kept by cell coordinates so that they outlive scans and pages.
class StagedEdits {
public:
    // The changes that one Undo takes back. Each call throws for what HBase would refuse.
    class Step {
    public:
        // Without options, a put keeps those that are staged.
        void put(const CellRef& cell, Bytes value, std::optional<PutOptions> options = {});
        void increment(const CellRef& cell, std::int64_t amount);
        void deleteVersion(const Bytes& row, const Column& column, Timestamp timestamp);
        void deleteCell(const CellRef& cell);
        // The cells of the line are those the user saw, and must not have changed by the commit.
        void deleteFamily(const Line& line, const Bytes& family);
        void deleteRow(const Line& line);
        // Call before the row's puts.
        void addRow(const Bytes& row);
        // Lets the commit overwrite the versions that guard `current`, which a refused commit reported.
        void acceptChanges(const Bytes& row, const RowEdits& current);
        void revert(const Bytes& row, const Column& column);

    private:
        friend class StagedEdits;
        explicit Step(const StagedRows& staged) : m_staged(staged) {}
        RowEdits& edit(const Bytes& row);
        CellEdit& guard(const CellRef& cell);
        void clear(const Line& line, const std::function<bool(const Column&)>& isCovered);

        const StagedRows& m_staged;
        StagedRows m_changed;
    };

    // Stages all that `fill` does, or nothing if it throws.
    void stage(const std::function<void(Step&)>& fill);
    void discard();
    bool canUndo() const { return !m_undo.empty(); }
    bool canRedo() const { return !m_redo.empty(); }
    void undo();
    void redo();
    // Also ends the history, since an undo cannot take a commit back.
    void forgetCommitted(const std::vector<Bytes>& rows);

    const StagedRows& rows() const { return m_rows; }
    const RowEdits* find(BytesView row) const;
    bool empty() const { return m_rows.empty(); }
    StagedCounts counts() const;

private:
    // Puts the rows in place, and returns what was there. A row with no changes stands for none.
    StagedRows exchange(StagedRows rows);

    StagedRows m_rows;
    std::vector<StagedRows> m_undo;
    std::vector<StagedRows> m_redo;
};

} // namespace rowscope
