#include "app/transfer/csv_import.h"

#include "app/tables/visibility_labels.h"
#include "app/transfer/import_plan.h"
#include "app/transfer/mark_watch.h"
#include "app/transfer/record_reader.h"
#include "app/transfer/record_writer.h"
#include "app/transfer/repeat_finder.h"
#include "app/transfer/row_finder.h"
#include "engine/model/byte_text.h"
#include "engine/model/quantity_text.h"

#include <algorithm>

namespace rowscope {
namespace {

// A file's index and a line's number in one number, which rises as the files are read.
constexpr int lineBits = 40;

std::uint64_t placeOf(const FileRecord& record) {
    return (std::uint64_t{record.file} << lineBits) | record.line;
}

std::size_t fileAt(std::uint64_t place) {
    return place >> lineBits;
}

std::uint64_t lineAt(std::uint64_t place) {
    return place & ((std::uint64_t{1} << lineBits) - 1);
}

bool readsFileName(const RowLayout& layout, std::span<const std::string> fieldNames) {
    const auto reads = [](const KeyRecipe& recipe) { return findField(fileField, recipe.fields()).has_value(); };
    return !findField(fileField, fieldNames) && (reads(layout.key) || (layout.qualifier && reads(*layout.qualifier)));
}

class Import {
public:
    Import(Connection& connection, const ImportOptions& options, CsvFiles& files, StopToken stop)
        : m_connection(connection), m_options(options), m_stop(std::move(stop)), m_files(files),
          m_plan(planImport(files, options)),
          m_encoder(m_plan.layout, files.fieldNames(), m_plan.times, options.decimalMark),
          m_repeats(options.repeatedKeys) {}

    ImportResult run(const std::optional<TableSchema>& existing, const ImportProgress& progress) {
        const TableSchema needed = neededSchema();
        if (existing) verifyFamilies(*existing);
        if (existing && m_connection.hasVisibilityLabels(m_stop))
            m_labelledRows.emplace(m_connection, needed.name, m_stop);

        const KeyCounts counts = check(progress.checking);
        throwIfStopped(m_stop);
        if (!existing) create(needed);
        if (!existing && progress.created && !restoresExport()) {
            const AttachedLayout layout = layoutToAttach(m_encoder, m_plan.layout, m_plan.times);
            progress.created(needsNoOptions(layout, m_files.fieldNames().front()) ? std::nullopt
                                                                                  : std::optional(layout));
        }
        const std::uint64_t cells = write(counts.lines - counts.repeats, progress.writing);
        noteTitles();
        return {counts.rows, cells, counts.repeats, !existing, m_plan.notes};
    }

private:
    EncodedRecord encode(const FileRecord& record) { return encodeRecord(m_encoder, m_files[record.file], record); }

    // Then what is remembered of a former table of this name still holds.
    bool restoresExport() const { return m_files.isExport() && m_encoder.keyEncoder().soleField() == 0U; }

    TableSchema neededSchema() const {
        TableSchema schema{m_options.table, m_options.families};
        for (const Bytes& family : m_encoder.families()) {
            if (!schema.findFamily(family)) schema.families.push_back({family});
        }
        return validated(std::move(schema));
    }

    void verifyFamilies(const TableSchema& existing) const {
        for (const Bytes& family : m_encoder.families()) {
            try {
                existing.family(family);
            } catch (const Error& error) {
                const bool isDefault = family == m_plan.layout.family && !m_files.isExport();
                fail(error.kind(), "{} Add the family to the table, or {}.", error.what(),
                     isDefault ? "set the family (--family)" : "import into a new table");
            }
        }
    }

    KeyCounts check(const Progress& progress) {
        MarkWatch marks(m_encoder.columns(), m_options.decimalMark);
        RecordReader records(m_files, progress, m_stop);
        while (const FileRecord* record = records.next()) {
            const InputFile& file = m_files[record->file].input;
            const EncodedRecord row = encode(*record);
            marks.check(file, *record);
            if (m_labelledRows && m_labelledRows->exists(row.key)) {
                refuseToStripLabels(fmt::format("{}, line {}: Importing into row {}, which exists,", file.name(),
                                                record->line, quote(row.key)));
            }
            m_repeats.add(row.key, row.qualifier, placeOf(*record));
        }
        const KeyCounts counts = findRepeats();
        for (std::size_t file = 0; file < m_files.count(); ++file) m_files[file].input.verifyUnchanged();
        return counts;
    }

    KeyCounts findRepeats() {
        const bool namesMatter = readsFileName(m_plan.layout, m_files.fieldNames());
        std::optional<Repeat> first;
        const auto take = [&](const Repeat& repeat) {
            if (namesMatter) verifyNamesDiffer(repeat);
            if (!first || repeat.place < first->place) first = repeat;
        };
        const KeyCounts counts = m_repeats.find(take, m_stop);
        if (!first || m_options.repeatedKeys != RepeatedKeys::Refuse) return counts;
        fail(ErrorKind::AlreadyExists,
             "{}, so one would overwrite the other{}. Set the rowkey (--key) to columns that tell the lines apart, "
             "joined by +, or keep the first or the last line of each (--keep).",
             describe(*first),
             counts.repeats > 1 ? fmt::format(" ({} in all repeat a key)", counted(counts.repeats, "line")) : "");
    }

    // `_file` is there to keep files apart, so no choice of a line to keep was meant for this.
    void verifyNamesDiffer(const Repeat& repeat) {
        const std::size_t file = fileAt(repeat.place);
        const std::size_t earlier = fileAt(repeat.earlierPlace);
        if (file == earlier || m_files[file].stem != m_files[earlier].stem) return;
        refuse("{}, because _file is {} for both files. Rename one of them.", describe(repeat),
               quote(m_files[file].stem));
    }

    std::string describe(const Repeat& repeat) {
        // Only the key's hash was kept.
        RecordReader records(m_files, {}, m_stop);
        const FileRecord* record = records.next();
        while (placeOf(*record) != repeat.earlierPlace) record = records.next();
        const EncodedRecord row = encode(*record);
        const std::string& name = m_files[record->file].input.name();
        const std::string places = record->file == fileAt(repeat.place)
                                       ? fmt::format("{}, lines {} and {}", name, record->line, lineAt(repeat.place))
                                       : fmt::format("{}, line {}, and {}, line {}", name, record->line,
                                                     m_files[fileAt(repeat.place)].input.name(), lineAt(repeat.place));
        return fmt::format("{}: Both have the rowkey {}{}", places, quote(row.key),
                           m_plan.layout.qualifier ? " and the qualifier " + quote(row.qualifier) : "");
    }

    void create(const TableSchema& schema) {
        const std::vector<Bytes> splitKeys = m_options.splitKeys ? m_options.splitKeys() : std::vector<Bytes>();
        const std::vector<NamespaceSchema> spaces = m_connection.namespaces(m_stop);
        if (std::ranges::count(spaces, schema.name.space, &NamespaceSchema::name) == 0)
            m_connection.createNamespace({schema.name.space}, m_stop);
        m_connection.createTable(schema, splitKeys, m_stop);
    }

    std::uint64_t write(std::uint64_t lines, const Progress& progress) {
        RecordReader records(m_files, {}, m_stop);
        // The files give the bytes that were checked, or throw, so there are that many lines.
        const auto nextKept = [&] {
            const FileRecord* record = records.next();
            while (m_repeats.isLeftOut(placeOf(*record))) record = records.next();
            return encode(*record);
        };
        return writeRecords(m_connection, m_options.table, {lines, m_plan.layout.qualifier.has_value()}, nextKept,
                            progress, m_stop);
    }

    void noteTitles() {
        for (std::size_t index = 0; index < m_files.count() && !m_options.source.headerLine; ++index) {
            const CsvFile& file = m_files[index];
            if (file.layout.headerLine == 1) continue;
            m_plan.notes.push_back(fmt::format("Took line {}{} as the header, and passed over what lies above it.",
                                               file.layout.headerLine,
                                               m_files.count() > 1 ? " of " + file.input.name() : ""));
        }
    }

    Connection& m_connection;
    const ImportOptions& m_options;
    StopToken m_stop;
    CsvFiles& m_files;
    ImportPlan m_plan;
    RowEncoder m_encoder;
    RepeatFinder m_repeats;
    std::optional<RowFinder> m_labelledRows; // where the rows that exist may have visibility labels
};

} // namespace

ImportResult importCsv(Connection& connection, const ImportOptions& options, const ImportProgress& progress,
                       const StopToken& stop) {
    if (const Support support = connection.supports(Operation::WriteCells); !support)
        throw Error(ErrorKind::ReadOnly, support.whyNot);
    CsvFiles files(options.source, stop);
    const std::optional<TableSchema> existing = connection.findTable(options.table, stop);
    ImportOptions inForce = options;
    if (!existing) inForce.attached.reset(); // it was of a table that is gone
    return Import(connection, inForce, files, stop).run(existing, progress);
}

} // namespace rowscope
