#pragma once

#include "engine/design/advice/row_facts.h"
#include "engine/design/row_encoder.h"
#include "engine/design/sample_keys.h"

namespace rowscope {

// Measures the cells that a layout makes of a sample. It encodes each distinct value once, however many rowkeys it is
// then asked about. The sample must outlive it.
class RowMeter {
public:
    struct Misfits {
        std::uint64_t records = 0; // with a value that the field's type cannot hold; they count as empty
        Bytes first;
        std::string why; // of the first
    };

    struct Measure {
        RowFacts rows;
        // For each of the sample's fields.
        std::vector<std::uint64_t> cellsOfField;
        std::vector<std::optional<Cell>> firstCellOfField;
    };

    // Throws as RowEncoder does.
    RowMeter(const Sample& sample, const RowLayout& layout, const StopToken& stop);

    const std::vector<FieldColumn>& columns() const { return m_encoder.columns(); }
    const Misfits& misfits(std::size_t field) const { return m_misfits[field]; }
    // Leaves out the records that are overwritten.
    Measure measure(const SampleKeys& keys, const StopToken& stop) const;

private:
    void encodeValues(std::size_t field, const StopToken& stop);
    BytesView storedValue(std::size_t field, std::size_t record) const;
    std::optional<EncodedRecord::Value> loneCellOf(std::size_t record, BytesView prefix) const;

    const Sample& m_sample;
    RowEncoder m_encoder;
    std::vector<std::vector<Bytes>> m_typedValues; // beside SampleField::values; none for a field that stays text
    std::vector<Misfits> m_misfits;
};

} // namespace rowscope
