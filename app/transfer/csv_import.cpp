#include "app/transfer/csv_import.h"

#include "app/tables/visibility_labels.h"
#include "app/transfer/batch_writer.h"
#include "app/transfer/repeat_finder.h"
#include "app/transfer/row_finder.h"
#include "app/transfer/row_reader.h"
#include "engine/model/byte_text.h"
#include "engine/model/quantity_text.h"

#include <algorithm>

namespace rowscope {
namespace {

constexpr std::uint64_t bytesPerReport = 64 * kibibyte;
constexpr std::uint64_t maxPreviewBytes = 16 * mebibyte;

TableSchema schemaFor(const TableName& table, const std::vector<Column>& columns) {
    std::set<Bytes> families;
    for (const Column& column : columns) families.insert(column.family);
    TableSchema schema{table};
    for (const Bytes& family : families) schema.families.push_back({family});
    return validated(std::move(schema));
}

class Import {
public:
    Import(Connection& connection, const ImportOptions& options, StopToken stop)
        : m_connection(connection), m_options(options), m_stop(std::move(stop)), m_file(options.file),
          m_layout(findLayout(m_file, options)) {}

    ImportResult run(const ImportProgress& progress) {
        const TableSchema needed = schemaFor(m_options.table, readRows().columns());
        const std::optional<TableSchema> existing = m_connection.findTable(needed.name, m_stop);
        if (existing) verifyFamilies(*existing, needed);
        if (existing && m_connection.hasVisibilityLabels(m_stop))
            m_labelledRows.emplace(m_connection, needed.name, m_stop);

        ImportResult result = check(progress.checking);
        throwIfStopped(m_stop);
        result.createdTable = !existing;
        if (!existing) create(needed);
        write(result.rows, progress.writing);
        return result;
    }

private:
    RowReader readRows() { return {m_file, m_options, m_layout}; }

    void verifyFamilies(const TableSchema& existing, const TableSchema& needed) const {
        for (const FamilySchema& family : needed.families) {
            try {
                existing.family(family.name);
            } catch (const Error& error) {
                fail(error.kind(), "{} Add the family to the table, or {}.", error.what(),
                     family.name == m_options.family ? "set the family (--family)" : "import into a new table");
            }
        }
    }

    ImportResult check(const Progress& progress) {
        ImportResult counts{.headerLine = m_layout.headerLine};
        RepeatFinder keys;
        RowReader rows = readRows();
        std::uint64_t nextReport = 0;
        while (const ImportRow* row = rows.next()) {
            if (m_labelledRows && m_labelledRows->exists(row->key)) {
                refuseToStripLabels(fmt::format("{}, line {}: Importing into row {}, which exists,", m_file.name(),
                                                row->line, quote(row->key)));
            }
            keys.add(row->key, row->line);
            ++counts.rows;
            counts.cells += row->values.size();
            if (rows.bytesRead() < nextReport) continue;
            nextReport = rows.bytesRead() + bytesPerReport;
            report(progress, rows.bytesRead(), m_file.size());
            throwIfStopped(m_stop);
        }
        if (const std::optional<Repeats> repeats = keys.find(m_stop)) refuseRepeats(*repeats);
        report(progress, m_file.size(), m_file.size());
        m_file.verifyUnchanged();
        return counts;
    }

    [[noreturn]] void refuseRepeats(const Repeats& repeats) {
        // Only the key's hash was kept.
        RowReader rows = readRows();
        const ImportRow* row = rows.next();
        for (; row->line != repeats.earlierLine; row = rows.next()) throwIfStopped(m_stop);
        refuse("{}, lines {} and {}: Both have the rowkey {}, so one would overwrite the other{}. Set the rowkey "
               "(--key) to columns that tell the lines apart, joined by +.",
               m_file.name(), repeats.earlierLine, repeats.line, quote(row->key),
               repeats.count > 1 ? fmt::format(" ({} in all repeat a key)", counted(repeats.count, "line")) : "");
    }

    void create(const TableSchema& schema) {
        const std::vector<NamespaceSchema> spaces = m_connection.namespaces(m_stop);
        if (std::ranges::count(spaces, schema.name.space, &NamespaceSchema::name) == 0)
            m_connection.createNamespace({schema.name.space}, m_stop);
        m_connection.createTable(schema, {}, m_stop);
    }

    void write(std::uint64_t total, const Progress& progress) {
        BatchWriter writer(
            m_connection, m_options.table, [&](std::uint64_t done) { report(progress, done, total); }, m_stop);
        try {
            report(progress, 0, total);
            RowReader rows = readRows();
            while (const ImportRow* row = rows.next()) {
                RowMutation mutation{row->key};
                mutation.changes.reserve(row->values.size());
                for (const ImportRow::Value& value : row->values)
                    mutation.changes.push_back(Change::put(rows.columns()[value.field], Bytes(value.bytes)));
                writer.add(std::move(mutation));
            }
            writer.flush();
        } catch (const Error& error) {
            fail(error.kind(), "{} {} of {} had been written to {}{}.", error.what(),
                 counted(writer.rowsWritten(), "row"), withCommas(total), m_options.table.text(),
                 writer.rowsInDoubt() > 0 ? fmt::format(", and perhaps {} more", withCommas(writer.rowsInDoubt()))
                                          : "");
        }
    }

    Connection& m_connection;
    const ImportOptions& m_options;
    StopToken m_stop;
    InputFile m_file;
    CsvLayout m_layout;
    std::optional<RowFinder> m_labelledRows; // where the rows that exist may have visibility labels
};

} // namespace

bool canSeparate(char sign) {
    return std::string_view("\t !#$%&'()*+,-./:;<=>?@[\\]^_`{|}~").find(sign) != std::string_view::npos;
}

ImportPreview previewImport(const ImportOptions& options, std::size_t maxRows) {
    InputFile file(options.file);
    const CsvLayout layout = findLayout(file, options);
    RowReader rows(file, options, layout);
    ImportPreview preview{layout.separator, layout.headerLine, rows.fieldNames(), rows.keyEncoder().recipe().text(),
                          rows.columns()};
    while (preview.rows.size() < maxRows && rows.bytesRead() < maxPreviewBytes) {
        const ImportRow* row = rows.next();
        if (!row) break;
        ImportPreview::Row& shown = preview.rows.emplace_back(row->key);
        shown.values.resize(preview.columns.size());
        for (const ImportRow::Value& value : row->values) shown.values[value.field] = value.bytes;
    }

    for (std::size_t field = preview.columns.size(); field-- > 0;) {
        const auto hasValue = [field](const ImportPreview::Row& row) { return row.values[field].has_value(); };
        const bool rarelyStored = preview.fieldNames[field].empty() || field == rows.keyEncoder().soleField();
        if (!rarelyStored || std::ranges::any_of(preview.rows, hasValue)) continue;
        preview.columns.erase(preview.columns.begin() + field);
        for (ImportPreview::Row& row : preview.rows) row.values.erase(row.values.begin() + field);
    }
    std::erase(preview.fieldNames, "");
    return preview;
}

ImportResult importCsv(Connection& connection, const ImportOptions& options, const ImportProgress& progress,
                       const StopToken& stop) {
    if (const Support support = connection.supports(Operation::WriteCells); !support)
        throw Error(ErrorKind::ReadOnly, support.whyNot);
    return Import(connection, options, stop).run(progress);
}

} // namespace rowscope
