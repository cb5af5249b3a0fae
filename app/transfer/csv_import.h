#pragma once

#include "connectors/connection.h"

#include <filesystem>

namespace rowscope {

struct ImportOptions {
    std::filesystem::path file;
    TableName table;
    std::string keyRecipe; // columns and "literals" joined by +; the first column if empty
    Bytes family = "d";
    std::string encoding = "UTF-8";
    std::optional<char> separator; // found from the file if none
    std::optional<std::uint64_t> headerLine; // counted from 1; found from the file if none
};

// Whether ImportOptions::separator may be this: a tab, a space, or an ASCII sign other than the double quote.
bool canSeparate(char sign);

// The first rows of a file, as an import would store them.
struct ImportPreview {
    struct Row {
        Bytes key;
        std::vector<std::optional<Bytes>> values; // one for each of `columns`
    };

    char separator = ',';
    std::uint64_t headerLine = 1;
    std::vector<std::string> fieldNames;
    std::string keyRecipe; // the one in use
    std::vector<Column> columns;
    std::vector<Row> rows;
};

// Reads only the start of the file, and ignores `options.table`.
ImportPreview previewImport(const ImportOptions& options, std::size_t maxRows);

struct ImportResult {
    std::uint64_t rows = 0;
    std::uint64_t cells = 0;
    bool createdTable = false;
    std::uint64_t headerLine = 1; // the lines above it were passed over
};

struct ImportProgress {
    Progress checking; // bytes of the file
    Progress writing; // rows
};

// Checks the whole file first, and writes nothing if any line is bad, two lines share a key, or a row that exists could
// lose a visibility label. An error or a stop after writing has begun says how many rows were written.
ImportResult importCsv(Connection& connection, const ImportOptions& options, const ImportProgress& progress,
                       const StopToken& stop);

} // namespace rowscope
