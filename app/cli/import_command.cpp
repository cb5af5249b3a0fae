#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "app/cli/terminal.h"
#include "app/transfer/csv_import.h"
#include "engine/design/key_recipe.h"
#include "engine/model/byte_text.h"
#include "engine/model/quantity_text.h"

namespace rowscope {
namespace {

struct ImportCall {
    ConnectionOptions connection;
    ImportOptions options;
};

char parseSeparator(std::string_view text) {
    if (upperCase(text) == "TAB" || text == "\\t") return '\t';
    if (text.size() != 1 || !canSeparate(text.front()))
        refuse("{} cannot separate fields. Give one sign, such as ';', or the word tab.", quote(text));
    return text.front();
}

ImportResult importWithProgress(const ImportCall& call, const StopToken& stop) {
    ProgressLine line;
    return importCsv(*call.connection.open(), call.options, {line.step("Checking"), line.step("Writing")}, stop);
}

void run(const ImportCall& call, const StopToken& stop) {
    const ImportResult result = importWithProgress(call, stop);
    if (result.headerLine > 1 && !call.options.headerLine)
        writeNote(fmt::format("Took line {} as the header, and passed over what lies above it.", result.headerLine));
    writeResult(fmt::format("Imported {} ({}) into {}{}.\n", counted(result.rows, "row"), counted(result.cells, "cell"),
                            result.createdTable ? "the new table " : "", call.options.table.text()));
}

} // namespace

void addImportCommand(CLI::App& program, const StopToken& stop) {
    CLI::App& command = *program.add_subcommand("import", "Check a CSV file, then read it into a table");
    const auto call = std::make_shared<ImportCall>();
    ImportOptions& options = call->options;

    addTableArgument(command, options.table, "The table, or namespace:table; created if absent");
    addOption(command, "FILE", "", "A CSV or TSV file with a header line", [&options](const auto& text) {
        options.file = text;
    })->required();
    call->connection.addTo(command);
    addOption(command, "--key", "RECIPE", R"(Columns and "literals" joined by + (default: the first column))",
              [&options](const auto& text) { options.keyRecipe = KeyRecipe::parse(text).text(); });
    addOption(command, "--family", "F", "The family of every column (default: d)",
              [&options](const auto& text) { options.family = unescapeBytes(text); });
    addOption(command, "--encoding", "NAME", "The file's encoding (default: UTF-8)",
              [&options](const auto& text) { options.encoding = text; });
    addOption(command, "--separator", "SIGN", "A sign such as ';', or tab (default: found from the file)",
              [&options](const auto& text) { options.separator = parseSeparator(text); });
    addOption(command, "--header-line", "N", "The line that names the columns (default: found from the file)",
              [&options](const auto& text) { options.headerLine = parseCount(text); });
    command.callback([call, stop] { run(*call, stop); });
}

} // namespace rowscope
