#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "app/cli/terminal.h"
#include "app/transfer/counted.h"
#include "app/transfer/csv_export.h"
#include "engine/model/byte_text.h"

namespace rowscope {
namespace {

struct ExportCall {
    ConnectionOptions connection;
    TableName table;
    ScanOptions scan;
    std::optional<char> separator;
    std::filesystem::path file = "-";
};

char separatorOf(std::string_view format) {
    if (format != "csv" && format != "tsv") refuse("{} is not a format. Give csv or tsv.", quote(format));
    return format == "tsv" ? '\t' : ',';
}

std::uint64_t exportWithProgress(const ExportCall& call, const StopToken& stop) {
    const ExportOptions options{call.table, call.scan.scan(),
                                call.separator.value_or(call.file.extension() == ".tsv" ? '\t' : ',')};
    const std::unique_ptr<Connection> connection = call.connection.open();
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
    call->scan.addTo(command);
    command.callback([call, stop] { run(*call, stop); });
}

} // namespace rowscope
