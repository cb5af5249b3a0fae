#pragma once

#include "app/transfer/csv_layout.h"
#include "app/transfer/csv_reader.h"
#include "engine/design/key_encoder.h"

namespace rowscope {

// What one record stores.
struct ImportRow {
    struct Value {
        std::size_t field = 0;
        BytesView bytes;
    };

    std::uint64_t line = 0;
    Bytes key;
    std::vector<Value> values; // never empty
};

// One pass over a file's rows. It throws, naming the line, for whatever a table would refuse.
class RowReader {
public:
    // Reads the header.
    RowReader(InputFile& file, const ImportOptions& options, const CsvLayout& layout);

    // These two have an entry for each field. A field without a name has no values.
    const std::vector<std::string>& fieldNames() const { return m_names; }
    const std::vector<Column>& columns() const { return m_columns; }
    const KeyEncoder& keyEncoder() const { return m_key; }

    // Null at the end. The row lasts until the next call.
    const ImportRow* next();

    std::uint64_t bytesRead() const { return m_records.bytesRead(); }

private:
    std::vector<std::string> readHeader();
    void verifyColumnsDiffer() const;
    void verifyShape(const CsvRecord& record);
    void fillRow(CsvRecord& record);

    InputFile& m_file;
    CsvReader m_records;
    std::uint64_t m_headerLine;
    std::size_t m_headerWidth = 0; // with its trailing separators
    std::vector<std::string> m_names;
    std::vector<Column> m_columns;
    bool m_isExport;
    KeyEncoder m_key;

    std::uint64_t m_firstRowLine = 0;
    std::size_t m_firstRowWidth = 0;
    ImportRow m_row;
};

} // namespace rowscope
