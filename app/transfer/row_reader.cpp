#include "app/transfer/row_reader.h"

#include "app/transfer/export_form.h"
#include "engine/model/byte_text.h"
#include "engine/model/quantity_text.h"

#include <algorithm>

namespace rowscope {
namespace {

KeyRecipe recipeOf(const ImportOptions& options, const std::vector<std::string>& names) {
    if (!trimmed(options.keyRecipe).empty()) return KeyRecipe::parse(options.keyRecipe);
    return KeyRecipe::ofColumn(*std::ranges::find_if_not(names, &std::string::empty));
}

// Hand-typed headings also come with no-break and full-width spaces.
std::string withoutOuterSpaces(const std::string& heading) {
    return QString::fromStdString(heading).trimmed().toStdString();
}

} // namespace

RowReader::RowReader(InputFile& file, const ImportOptions& options, const CsvLayout& layout)
    : m_file(file), m_records(file, options.encoding, layout.separator, layout.headerLine),
      m_headerLine(layout.headerLine), m_names(readHeader()), m_columns(exportedColumns(m_names)),
      m_isExport(!m_columns.empty()), m_key(recipeOf(options, m_names), m_names) {
    if (layout.spaceAfterSeparator) m_records.skipSpaceAfterSeparators();
    if (m_isExport) {
        m_columns.insert(m_columns.begin(), {m_columns.front().family, m_names.front()});
    } else {
        for (const std::string& name : m_names) m_columns.push_back({options.family, name});
    }
    verifyColumnsDiffer();
}

std::vector<std::string> RowReader::readHeader() {
    std::vector<std::string> names;
    if (const CsvRecord* header = m_records.next())
        std::ranges::transform(header->fields, std::back_inserter(names), withoutOuterSpaces);
    m_headerWidth = names.size();
    while (!names.empty() && names.back().empty()) names.pop_back();
    if (names.empty()) m_file.refuseLine(m_headerLine, "This names no column. Set the header line (--header-line).");
    if (std::ranges::any_of(names, [](const std::string& name) { return name.find('\0') != std::string::npos; })) {
        m_file.refuseLine(m_headerLine, "The header holds NUL characters. If this is a text file, set the encoding "
                                        "(--encoding), perhaps to UTF-16LE.");
    }
    return names;
}

void RowReader::verifyColumnsDiffer() const {
    std::map<Column, std::size_t> fieldOf;
    for (std::size_t field = 0; field < m_columns.size(); ++field) {
        // An export's rowkey is stored only where it stands alone, so it cannot clash.
        if (m_names[field].empty() || (m_isExport && field == 0 && m_key.soleField() == field)) continue;
        const auto [first, isNew] = fieldOf.emplace(m_columns[field], field);
        if (isNew) continue;
        m_file.refuseLine(m_headerLine,
                          "Fields {} and {} are both named {}. Rename one, or set the header line (--header-line).",
                          first->second + 1, field + 1, quote(m_names[field]));
    }
}

const ImportRow* RowReader::next() {
    CsvRecord* record = m_records.next();
    if (!record) return nullptr;
    verifyShape(*record);
    try {
        fillRow(*record);
    } catch (const Error& error) {
        m_file.refuseLine(record->line, "{}", error.what());
    }
    return &m_row;
}

void RowReader::verifyShape(const CsvRecord& record) {
    const std::size_t width = record.fields.size();
    const auto refuseWidth = [&](std::string_view model, std::uint64_t modelLine, std::size_t modelWidth) {
        m_file.refuseLine(record.line,
                          "This has {}, but {} on line {} has {}. Correct the line, or set the separator "
                          "(--separator) or the header line (--header-line).",
                          counted(width, "field"), model, modelLine, modelWidth);
    };
    if (width < m_names.size()) refuseWidth("the header", m_headerLine, m_names.size());

    for (std::size_t field = 0; field < width; ++field) {
        if ((field < m_names.size() && !m_names[field].empty()) || trimmed(record.fields[field]).empty()) continue;
        if (field >= m_headerWidth) refuseWidth("the header", m_headerLine, m_headerWidth);
        m_file.refuseLine(record.line,
                          "Field {} holds {}, but has no name in the header on line {}. Name the column, or set the "
                          "header line (--header-line).",
                          field + 1, quote(record.fields[field]), m_headerLine);
    }

    // Empty fields beyond the header's are trailing separators if every row has them. On one row alone they may be
    // the sign of an unquoted separator, which has moved the values after it.
    if (m_firstRowLine == 0) {
        m_firstRowLine = record.line;
        m_firstRowWidth = width;
    }
    if (width != m_firstRowWidth && std::max(width, m_firstRowWidth) > m_headerWidth)
        refuseWidth("the first row", m_firstRowLine, m_firstRowWidth);
}

void RowReader::fillRow(CsvRecord& record) {
    if (m_isExport) {
        for (std::string& field : record.fields) field = unescapeBytes(field);
    }
    m_row.line = record.line;
    m_row.key = m_key.encode(record.fields);
    if (m_row.key.empty()) {
        refuse("The rowkey is empty: {} has no value. Fill it in, or set the rowkey (--key) to other columns.",
               m_key.recipe().text());
    }
    validateRowKey(m_row.key);

    m_row.values.clear();
    const std::optional<std::size_t> keyField = m_key.soleField();
    for (std::size_t field = 0; field < m_names.size(); ++field) {
        const bool isCell = m_isExport ? !record.absent[field] : !record.fields[field].empty();
        if (isCell && field != keyField && !m_names[field].empty())
            m_row.values.push_back({field, record.fields[field]});
    }
    // A row exists only through its cells. A key of several parts has stored its fields already.
    if (m_row.values.empty()) m_row.values.push_back({keyField.value(), m_row.key});
    for (const ImportRow::Value& value : m_row.values)
        validateCellSize(m_row.key, m_columns[value.field], value.bytes.size());
}

} // namespace rowscope
