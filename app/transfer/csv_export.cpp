#include "app/transfer/csv_export.h"

#include "app/tables/field_search.h"
#include "app/tables/spreadsheet_text.h"
#include "app/transfer/export_form.h"
#include "engine/model/byte_text.h"
#include "engine/model/quantity_text.h"

#include <QFile>
#include <QSaveFile>

namespace rowscope {
namespace {

constexpr std::size_t maxColumns = 16'384;
constexpr std::size_t maxHeaderBytes = 16 * mebibyte;
constexpr std::size_t bytesPerWrite = 64 * kibibyte;
constexpr std::uint64_t rowsPerReport = 1000;

struct Survey {
    std::vector<Column> columns; // in the order of a row's cells
    std::uint64_t rows = 0;
};

void forEachExported(Connection& connection, const ExportOptions& options, const StopToken& stop,
                     const std::function<void(const CellView&)>& visit) {
    Scan scan = options.scan;
    scan.maxVersions = 1;
    scan.raw = false;
    if (options.search)
        forEachCellOf(*openSearch(connection, options.table, *options.search, scan, options.stored), stop, visit);
    else
        connection.forEachCell(options.table, scan, stop, visit);
}

// The header must name every column before the first row is written, and only the cells can tell which there are.
Survey survey(Connection& connection, const ExportOptions& options, const Progress& progress, const StopToken& stop) {
    std::set<Column> columns;
    std::size_t headerBytes = 0;
    std::uint64_t rows = 0;
    Bytes row;
    forEachExported(connection, options, stop, [&](const CellView& cell) {
        if (cell.row != row) {
            row = cell.row;
            if (rows++ % rowsPerReport == 0) report(progress, rows, 0);
        }
        if (!columns.insert(cell.column()).second) return;
        headerBytes += cell.family.size() + cell.qualifier.size();
        if (columns.size() <= maxColumns && headerBytes <= maxHeaderBytes) return;
        refuse("Table {} has too many columns for one file: the limit is {}, with {} MB of names. Export fewer "
               "columns (--columns) or rows.",
               options.table.text(), counted(maxColumns, "column"), maxHeaderBytes / mebibyte);
    });
    return {{columns.begin(), columns.end()}, rows};
}

// Turns cells in scan order into lines, without holding a whole row.
class LineWriter {
public:
    LineWriter(const std::vector<Column>& columns, char separator, std::function<void(std::string_view)> write)
        : m_columns(columns), m_separator(separator), m_write(std::move(write)), m_text(rowKeyHeading),
          m_nextColumn(columns.size()) {
        for (const Column& column : columns) addField(exportedHeading(column));
    }

    // False if the header lacks the cell's column.
    bool add(const CellView& cell) {
        if (cell.row != m_row) startRow(cell.row);
        for (; m_nextColumn < m_columns.size(); ++m_nextColumn, m_text += m_separator) {
            const Column& column = m_columns[m_nextColumn];
            if (column.qualifier != cell.qualifier || column.family != cell.family) continue;
            addField(exportedValue(cell.value));
            ++m_nextColumn;
            if (m_text.size() >= bytesPerWrite) flush();
            return true;
        }
        return false;
    }

    void finish() {
        endLine();
        flush();
    }

    std::uint64_t rows() const { return m_rows; }

private:
    void startRow(BytesView row) {
        endLine();
        appendField(m_text, exportedKey(row), m_separator);
        m_row = row;
        m_nextColumn = 0;
        ++m_rows;
    }

    void addField(std::string_view field) { appendField(m_text += m_separator, field, m_separator); }
    void endLine() { m_text.append(m_columns.size() - m_nextColumn, m_separator) += '\n'; }

    void flush() {
        m_write(m_text);
        m_text.clear();
    }

    const std::vector<Column>& m_columns;
    char m_separator;
    std::function<void(std::string_view)> m_write;
    std::string m_text;
    Bytes m_row;
    std::size_t m_nextColumn;
    std::uint64_t m_rows = 0;
};

} // namespace

std::uint64_t exportCsv(Connection& connection, const ExportOptions& options,
                        const std::function<void(std::string_view)>& write, const Progress& progress,
                        const StopToken& stop) {
    const Survey found = survey(connection, options, progress, stop);

    LineWriter lines(found.columns, options.separator, [&](std::string_view text) {
        throwIfStopped(stop);
        write(text);
        report(progress, lines.rows(), std::max(found.rows, lines.rows()));
    });
    forEachExported(connection, options, stop, [&](const CellView& cell) {
        if (lines.add(cell)) return;
        fail(ErrorKind::Conflict, "Table {} gained the column {} after the header was written. Export it again.",
             options.table.text(), cell.column().text());
    });
    lines.finish();
    return lines.rows();
}

std::uint64_t exportCsvFile(Connection& connection, const ExportOptions& options, const std::filesystem::path& file,
                            const Progress& progress, const StopToken& stop) {
    const QString name = QFile::decodeName(file.string().c_str());
    QSaveFile replacement(name);
    QFile device(name);
    // A pipe or a device must be written to, never replaced.
    std::error_code missing;
    const bool inPlace = std::filesystem::is_other(file, missing);
    QFileDevice& output = inPlace ? static_cast<QFileDevice&>(device) : replacement;

    const auto require = [&](bool succeeded) {
        if (succeeded) return;
        fail(ErrorKind::Io, "Cannot write {}: {}.", readableBytes(file.string()), output.errorString().toStdString());
    };
    const auto write = [&](std::string_view text) {
        require(output.write(std::to_address(text.begin()), std::ssize(text)) == std::ssize(text));
    };
    require(output.open(QIODevice::WriteOnly));
    const std::uint64_t rows = exportCsv(connection, options, write, progress, stop);
    require(output.flush() && (inPlace || replacement.commit()));
    return rows;
}

} // namespace rowscope
