#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "app/cli/terminal.h"
#include "app/transfer/csv_export.h"
#include "engine/model/byte_text.h"
#include "engine/model/filter_notes.h"
#include "engine/model/quantity_text.h"
#include "engine/model/scan_request.h"

namespace rowscope {
namespace {

struct ExportCall {
    ConnectionOptions connection;
    TableName table;
    ScanOptions scan;
    ScanRequest filtered; // only its filter is set
    std::optional<char> separator;
    std::filesystem::path file = "-";
};

char separatorOf(std::string_view format) {
    if (format != "csv" && format != "tsv") refuse("{} is not a format. Give csv or tsv.", quote(format));
    return format == "tsv" ? '\t' : ',';
}

Scan scanOf(const ExportCall& call) {
    const Scan filtered = call.filtered.scans().front();
    Scan scan = call.scan.scan();
    scan.rows = scan.rows.within(filtered.rows);
    scan.filter = filtered.filter;
    return scan;
}

std::uint64_t exportWithProgress(const ExportCall& call, const StopToken& stop) {
    const ExportOptions options{call.table, scanOf(call),
                                call.separator.value_or(call.file.extension() == ".tsv" ? '\t' : ',')};
    const std::unique_ptr<Connection> connection = call.connection.open();
    if (options.scan.filter) {
        const TableSchema schema = connection->describe(call.table, stop);
        for (const std::string& note : filterNotes(call.filtered.filter, options.scan.columns, schema)) writeNote(note);
    }
    ProgressLine line;
    const Progress progress = line.step("Exporting");
    if (call.file != "-") return exportCsvFile(*connection, options, call.file, progress, stop);
    return exportCsv(*connection, options, writeResult, resultsGoToTerminal() ? Progress() : progress, stop);
}

void run(const ExportCall& call, const StopToken& stop) {
    const std::uint64_t rows = exportWithProgress(call, stop);
    if (call.file != "-") writeNote(fmt::format("Exported {} to {}.", counted(rows, "row"), call.file.string()));
}

} // namespace

void addExportCommand(CLI::App& program, const StopToken& stop) {
    CLI::App& command = *program.add_subcommand("export", "Write a table's newest cells as CSV or TSV");
    const auto call = std::make_shared<ExportCall>();

    addTableArgument(command, call->table, "The table, or namespace:table");
    call->connection.addTo(command);
    addOption(command, "--format", "csv|tsv", "(default: csv, or tsv for a file named *.tsv)",
              [call](const auto& text) { call->separator = separatorOf(text); });
    addOption(command, "-o,--output", "FILE", "Replaced only by a complete export (default: standard output)",
              [call](const auto& text) { call->file = text; });
    addOption(command, "--filter", "FILTER", R"(In HBase's filter language, with \xNN for any byte)",
              [call](const auto& text) {
                  // An unset shell variable must not export every row.
                  if (!Filter::parse(text)) refuse("The filter is empty. Leave the option out to export every row.");
                  call->filtered.filter = text;
              });
    call->scan.addTo(command);
    command.callback([call, stop] { run(*call, stop); });
}

} // namespace rowscope
