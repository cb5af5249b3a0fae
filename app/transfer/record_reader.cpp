#include "app/transfer/record_reader.h"

#include "engine/model/byte_text.h"
#include "engine/model/limits.h"
#include "engine/model/quantity_text.h"

namespace rowscope {
namespace {

constexpr std::uint64_t bytesPerReport = 64 * kibibyte;

} // namespace

RecordReader::RecordReader(CsvFiles& files, Progress progress, StopToken stop)
    : m_files(files), m_progress(std::move(progress)), m_stop(std::move(stop)) {
    m_record.fields.resize(files.fieldNames().size());
    if (files.isExport()) m_record.isAbsent.resize(m_record.fields.size());
}

const FileRecord* RecordReader::next() {
    for (; m_record.file < m_files.count(); ++m_record.file) {
        CsvFile& file = m_files[m_record.file];
        if (!m_records) open(file);
        CsvRecord* record = m_records->next();
        if (bytesRead() >= m_nextReport) {
            m_nextReport = bytesRead() + bytesPerReport;
            report(m_progress, bytesRead(), m_files.totalBytes());
            throwIfStopped(m_stop);
        }
        if (record) {
            verifyShape(file, *record);
            take(file, *record);
            return &m_record;
        }
        m_bytesBefore += file.input.size();
        m_records.reset();
    }
    report(m_progress, m_files.totalBytes(), m_files.totalBytes());
    return nullptr;
}

void RecordReader::open(CsvFile& file) {
    CsvReader& records =
        m_records.emplace(file.input, m_files.encoding(), file.layout.separator, file.layout.headerLine);
    records.next(); // the header
    if (file.layout.spaceAfterSeparator) records.skipSpaceAfterSeparators();
    m_firstRowLine = 0;
}

void RecordReader::verifyShape(const CsvFile& file, const CsvRecord& record) {
    const std::size_t width = record.fields.size();
    const std::uint64_t headerLine = file.layout.headerLine;
    const std::vector<std::string>& names = file.headings;
    const auto refuseWidth = [&](std::string_view model, std::uint64_t modelLine, std::size_t modelWidth) {
        file.input.refuseLine(record.line,
                              "This has {}, but {} on line {} has {}. Correct the line, or set the separator "
                              "(--separator) or the header line (--header-line).",
                              counted(width, "field"), model, modelLine, modelWidth);
    };
    if (width < names.size()) refuseWidth("the header", headerLine, names.size());

    for (std::size_t field = 0; field < width; ++field) {
        if ((field < names.size() && !names[field].empty()) || trimmed(record.fields[field]).empty()) continue;
        if (field >= file.headerWidth) refuseWidth("the header", headerLine, file.headerWidth);
        file.input.refuseLine(record.line,
                              "Field {} holds {}, but has no name in the header on line {}. Name the column, or set "
                              "the header line (--header-line).",
                              field + 1, quote(record.fields[field]), headerLine);
    }

    // Empty fields beyond the header's are trailing separators if every row has them. On one row alone they may be
    // the sign of an unquoted separator, which has moved the values after it.
    if (m_firstRowLine == 0) {
        m_firstRowLine = record.line;
        m_firstRowWidth = width;
    }
    if (width != m_firstRowWidth && std::max(width, m_firstRowWidth) > file.headerWidth)
        refuseWidth("the first row", m_firstRowLine, m_firstRowWidth);
}

void RecordReader::take(const CsvFile& file, CsvRecord& record) {
    m_record.line = record.line;
    for (std::size_t field = 0; field < m_record.fields.size(); ++field) {
        const std::size_t position = file.positions[field];
        m_record.fields[field] = std::move(record.fields[position]);
        if (!m_files.isExport()) continue;
        m_record.isAbsent[field] = record.absent[position];
        try {
            m_record.fields[field] = unescapeBytes(m_record.fields[field]);
        } catch (const Error& error) {
            file.input.refuseLine(record.line, "{}", error.what());
        }
    }
}

} // namespace rowscope
