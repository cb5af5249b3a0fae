#pragma once

#include "engine/design/key_decoder.h"
#include "engine/design/typed_values.h"
#include "engine/model/error.h"

#include <span>

namespace rowscope {

struct SampleField {
    std::string name;
    bool isOrigin = false; // `_file` or `_line`, which no file stores
    std::vector<Bytes> values; // each once, in the order they first arrive
    std::vector<std::uint32_t> valueOfRecord; // indexes `values`

    // These pass over empty values.
    FieldKind kind = FieldKind::Text; // Number includes fractions
    std::vector<long double> amounts; // of a Number's or a Time's values; NaN for the empty one
    DecimalMark mark = DecimalMark::Unknown; // Unknown if no value tells, or they disagree
    std::size_t cardinality = 0;
    std::size_t emptyRecords = 0;
    std::size_t shortest = 0; // in bytes
    std::size_t longest = 0;
    bool onlyRises = false; // it has several values, and none arrives after a greater one
    bool isWhole = false; // of a Number
    bool hasNegatives = false;
    bool sortsAsText = true; // its bytes are in the order of its numbers or times

    const Bytes& at(std::size_t record) const { return values[valueOfRecord[record]]; }
};

// Records in the order they arrive. It never changes, so threads share it.
struct Sample {
    std::vector<SampleField> fields; // the source's own, then `_file` and `_line` unless it has such fields
    TimeSpelling times;
    std::vector<Timestamp> arrivalTimes; // of each record, if they are known
    std::uint64_t sourceRecords = 0; // more than size() if the source was thinned; 0 if unknown

    std::size_t size() const { return fields.empty() ? 0 : fields.front().valueOfRecord.size(); }
    std::vector<std::string> fieldNames() const; // one for each of `fields`
    const SampleField* find(std::string_view name) const; // as findField does
};

// Memory is bounded: past its limits it keeps a random share of the records, the same one every time.
class SampleBuilder {
public:
    static constexpr std::size_t maxRecords = 1'000'000;

    SampleBuilder(std::vector<std::string> fieldNames, TimeSpelling times, std::size_t recordLimit = maxRecords);
    ~SampleBuilder();

    // Takes a value for each field name. Either every record has a time of arrival, or none has.
    void add(std::span<const Bytes> fields, std::string_view file, std::uint64_t line,
             std::optional<Timestamp> arrival = {});

    // Sorted by the times or numbers in the field `orderBy`; if that is empty, by arrival, or else as added. Throws if
    // there is no such field, or it holds anything else. Call once.
    Sample finish(std::string_view orderBy, const StopToken& stop);

private:
    struct Collected;

    std::unique_ptr<Collected> m_collected;
};

} // namespace rowscope
