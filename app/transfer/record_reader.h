#pragma once

#include "app/transfer/csv_files.h"
#include "app/transfer/csv_reader.h"
#include "engine/model/progress.h"

namespace rowscope {

struct FileRecord {
    std::size_t file = 0; // indexes the CsvFiles
    std::uint64_t line = 0;
    std::vector<Bytes> fields; // one for each field name
    std::vector<bool> isAbsent; // likewise, in an export; no other file tells an empty value from none
};

// One pass over the records of all the files. It throws, naming file and line, for one that does not fit its header.
class RecordReader {
public:
    // Progress counts bytes.
    RecordReader(CsvFiles& files, Progress progress, StopToken stop);

    // Null at the end. The record lasts until the next call.
    const FileRecord* next();

    std::uint64_t bytesRead() const { return m_bytesBefore + (m_records ? m_records->bytesRead() : 0); }

private:
    void open(CsvFile& file);
    void verifyShape(const CsvFile& file, const CsvRecord& record);
    void take(const CsvFile& file, CsvRecord& record);

    CsvFiles& m_files;
    Progress m_progress;
    StopToken m_stop;
    std::uint64_t m_bytesBefore = 0; // the open file
    std::uint64_t m_nextReport = 0;

    std::optional<CsvReader> m_records;
    std::uint64_t m_firstRowLine = 0;
    std::size_t m_firstRowWidth = 0;
    FileRecord m_record;
};

} // namespace rowscope
