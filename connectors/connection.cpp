#include "connectors/connection.h"

namespace rowscope {

void DataFacet::forEachCell(const TableName& table, const Scan& scan, const StopToken& stop,
                            const std::function<void(const CellView&)>& visit) {
    const std::unique_ptr<Scanner> scanner = openScanner(table, scan, stop);
    for (bool more = true; more;) {
        const ScanPage page = scanner->next(stop);
        for (const CellView cell : page.cells) visit(cell);
        more = page.resumeAfter.has_value();
    }
}

std::vector<Cell> DataFacet::get(const TableName& table, const Scan& scan, const StopToken& stop) {
    std::vector<Cell> cells;
    forEachCell(table, scan, stop, [&cells](const CellView& cell) { cells.push_back(Cell::of(cell)); });
    return cells;
}

void DataFacet::mutateAll(const TableName& table, std::span<const RowMutation> rows, const StopToken& stop) {
    for (const RowOutcome& row : mutateRows(table, rows, stop)) {
        if (row.error) throw Error(*row.error);
    }
}

std::optional<TableSchema> SchemaFacet::findTable(const TableName& table, const StopToken& stop) {
    try {
        return describe(table, stop);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::NotFound) throw;
        return std::nullopt;
    }
}

} // namespace rowscope
