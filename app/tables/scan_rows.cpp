#include "app/tables/scan_rows.h"

namespace rowscope {
namespace {

constexpr std::size_t rowsPerBatch = 2000;

void forEachRow(DataFacet& data, const TableName& table, const ScanRequest& request, const StopToken& stop,
                const std::function<void(const Bytes&)>& visit) {
    Bytes row;
    for (Scan& scan : request.scans()) {
        scan.maxVersions = 1;
        data.forEachCell(table, scan, stop, [&](const CellView& cell) {
            if (cell.row != row) visit(row = cell.row);
        });
    }
}

} // namespace

RowCount countRows(DataFacet& data, const TableName& table, const ScanRequest& request, const Progress& progress,
                   const StopToken& stop) {
    RowCount count;
    forEachRow(data, table, request, stop, [&](const Bytes& row) {
        if (count.firstKeys.size() < RowCount::maxKeys) count.firstKeys.push_back(row);
        if (++count.rows % rowsPerBatch == 0) report(progress, count.rows, 0);
    });
    return count;
}

std::uint64_t deleteRows(DataFacet& data, const TableName& table, const ScanRequest& request, Timestamp upTo,
                         const Progress& progress, const StopToken& stop) {
    std::uint64_t deleted = 0;
    std::vector<RowMutation> batch;
    const auto send = [&] {
        data.mutateAll(table, batch, stop);
        deleted += batch.size();
        batch.clear();
        report(progress, deleted, 0);
    };
    try {
        forEachRow(data, table, request, stop, [&](const Bytes& row) {
            batch.push_back({row, {Change::deleteRow(upTo)}});
            if (batch.size() == rowsPerBatch) send();
        });
        if (!batch.empty()) send();
    } catch (const Error& error) {
        fail(error.kind(), "{} At least {} rows were deleted before that.", error.what(), deleted);
    }
    return deleted;
}

} // namespace rowscope
