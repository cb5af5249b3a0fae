#include "app/tables/refill.h"

namespace rowscope {
namespace {

struct Markers {
    std::optional<Timestamp> upTo; // none if there is nothing older to erase
    std::vector<Change> versions;
};

bool erasesAllOlder(const Change& change) {
    return change.isDelete() && change.kind != Change::Kind::DeleteVersion;
}

// A cell that is stamped after `now` may lie in the server's future too, where a marker for all up to it would hide
// everyone's writes until then. So each such version gets a marker of its own, even those that only a raw scan shows.
Markers markersAround(Timestamp now, DataFacet& data, const TableName& table, Scan scan, const RowEdits& edits,
                      const StopToken& stop) {
    scan.raw = true;
    scan.maxVersions = std::numeric_limits<int>::max();
    for (auto& [family, qualifiers] : scan.columns) qualifiers.clear();
    Markers markers;
    data.forEachCell(table, scan, stop, [&](const CellView& cell) {
        if (cell.type != CellType::Put || !edits.erases(cell.column())) return;
        if (cell.timestamp <= now) {
            markers.upTo = std::max(markers.upTo.value_or(0), cell.timestamp);
        } else if (markers.versions.size() < maxCellsPerStep) {
            markers.versions.push_back(Change::deleteVersion(cell.column(), cell.timestamp));
        } else {
            refuse("Row {} has over {} versions that are stamped ahead of this computer's clock. Commit its delete "
                   "first, and then the new cells.",
                   quote(cell.row), maxCellsPerStep);
        }
    });
    return markers;
}

} // namespace

std::vector<Change> refillChanges(DataFacet& data, const TableName& table, const Bytes& row, const RowEdits& edits,
                                  Clock& clock, const StopToken& stop) {
    const Scan scan = edits.scanOf(row);
    Markers markers;
    data.forEachCell(table, scan, stop, [&](const CellView& cell) {
        if (edits.erases(cell.column())) markers.upTo = std::max(markers.upTo.value_or(0), cell.timestamp);
    });
    if (const Timestamp now = clock.now(); markers.upTo > now)
        markers = markersAround(now, data, table, scan, edits, stop);
    // A whole millisecond, so that on any clock the puts are later than a cell that was written just now.
    for (int tick = 0; tick < 2; ++tick) clock.waitOut(clock.now());

    std::vector<Change> changes = std::move(markers.versions);
    for (Change& change : edits.changes()) {
        if (erasesAllOlder(change)) {
            if (!markers.upTo) continue;
            change.timestamp = markers.upTo;
        }
        changes.push_back(std::move(change));
    }
    return changes;
}

} // namespace rowscope
