#include "engine/design/row_meter.h"

#include <algorithm>

namespace rowscope {
namespace {

// The bytes of a qualifier recipe, which may have no parts.
class QualifierMaker {
public:
    QualifierMaker(const Sample& sample, const std::optional<KeyRecipe>& recipe)
        : m_sample(sample), m_encoder(recipe.value_or(KeyRecipe()), sample.fieldNames(), sample.times),
          m_values(m_encoder.fieldCount()) {}

    Bytes of(std::size_t record) {
        Bytes bytes;
        for (std::size_t part = 0; part < m_encoder.recipe().parts.size(); ++part) {
            for (const std::size_t field : m_encoder.fieldsOf(part))
                m_values[field] = m_sample.fields[field].at(record);
            m_encoder.append(part, m_values, bytes);
        }
        return bytes;
    }

private:
    const Sample& m_sample;
    KeyEncoder m_encoder;
    std::vector<BytesView> m_values;
};

} // namespace

RowMeter::RowMeter(const Sample& sample, const RowLayout& layout, const StopToken& stop)
    : m_sample(sample), m_encoder(layout, sample), m_typedValues(sample.fields.size()),
      m_misfits(sample.fields.size()) {
    for (std::size_t field = 0; field < sample.fields.size(); ++field) {
        if (columns()[field].column && !keepsText(columns()[field].type)) encodeValues(field, stop);
    }
}

void RowMeter::encodeValues(std::size_t field, const StopToken& stop) {
    const SampleField& texts = m_sample.fields[field];
    std::vector<bool> isMisfit(texts.values.size());
    m_typedValues[field].resize(texts.values.size());
    for (std::size_t i = 0; i < texts.values.size(); ++i) {
        throwIfStopped(stop);
        try {
            if (!trimmed(texts.values[i]).empty()) m_typedValues[field][i] = m_encoder.valueOf(field, texts.values[i]);
        } catch (const Error& error) {
            isMisfit[i] = true;
            if (m_misfits[field].why.empty()) m_misfits[field] = {0, texts.values[i], error.what()};
        }
    }
    m_misfits[field].records = std::ranges::count_if(texts.valueOfRecord, [&](std::size_t i) { return isMisfit[i]; });
}

BytesView RowMeter::storedValue(std::size_t field, std::size_t record) const {
    const SampleField& texts = m_sample.fields[field];
    return m_typedValues[field].empty() ? texts.at(record) : m_typedValues[field][texts.valueOfRecord[record]];
}

// A record without values still makes its row exist.
std::optional<EncodedRecord::Value> RowMeter::loneCellOf(std::size_t record, BytesView prefix) const {
    try {
        EncodedRecord encoded = m_encoder.encode(m_sample, record);
        encoded.cells.front().column.qualifier.replace(0, encoded.qualifier.size(), prefix);
        return std::move(encoded.cells.front());
    } catch (const Error&) {
        return std::nullopt; // its only values are misfits, which are counted already
    }
}

RowMeter::Measure RowMeter::measure(const SampleKeys& keys, const StopToken& stop) const {
    const std::size_t fields = m_sample.fields.size();
    Measure measure{{}, std::vector<std::uint64_t>(fields), std::vector<std::optional<Cell>>(fields)};
    RowTally tally;
    QualifierMaker qualifiers(m_sample, keys.qualifier);
    Bytes qualifier;
    const auto addRecord = [&](BytesView row, std::size_t record) {
        const Bytes prefix = qualifiers.of(record);
        bool hasCell = false;
        for (std::size_t field = 0; field < fields; ++field) {
            const std::optional<Column>& column = columns()[field].column;
            const BytesView value = column ? storedValue(field, record) : BytesView();
            if (!column || value.empty()) continue;
            qualifier.assign(prefix).append(column->qualifier);
            const CellView cell{row, column->family, qualifier, 0, CellType::Put, value};
            tally.add(cell);
            if (measure.cellsOfField[field]++ == 0) measure.firstCellOfField[field] = Cell::of(cell);
            hasCell = true;
        }
        if (hasCell) return;
        if (const std::optional<EncodedRecord::Value> lone = loneCellOf(record, prefix))
            tally.add({row, lone->column.family, lone->column.qualifier, 0, CellType::Put, lone->bytes});
    };
    for (std::size_t row = 0; row < keys.rowCount(); ++row) {
        for (std::size_t at = keys.rowStarts[row]; at < keys.rowStarts[row + 1]; ++at) {
            throwIfStopped(stop);
            if (!keys.isOverwritten[at]) addRecord(keys.rowKey(row), keys.records[at]);
        }
        tally.endRow();
    }
    measure.rows = std::move(tally.facts());
    return measure;
}

} // namespace rowscope
