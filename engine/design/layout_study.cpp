#include "engine/design/layout_study.h"

#include "engine/design/layout_edits.h"
#include "engine/design/type_suggestion.h"

namespace rowscope {
namespace {

std::string problemOf(const auto& work) {
    try {
        work();
        return {};
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::Stopped) throw;
        return error.what();
    }
}

std::size_t nameBytesOf(const FieldColumn& field) {
    return field.column ? field.column->family.size() + field.column->qualifier.size() : 0;
}

RowMeter::Measure measure(const RowMeter& meter, const Sample& sample, const RowLayout& layout, const StopToken& stop) {
    const SampleKeys keys = SampleKeys::of(sample, layout.key, layout.qualifier, stop);
    if (keys.rowCount() == 0) refuse("No record of the sample gets a rowkey. {}", keys.whyKeyless);
    return meter.measure(keys, stop);
}

void studyCells(const Design& design, const Sample& sample, std::int64_t period, LayoutStudy& study,
                const StopToken& stop) {
    const RowMeter meter(sample, design.layout, stop);
    for (std::size_t field = 0; field < sample.fields.size(); ++field)
        study.fields[field].misfits = meter.misfits(field);
    if (design.layout.key.parts.empty()) refuse("Build a rowkey on the Rowkey page to see the cells that it makes.");

    RowMeter::Measure own = measure(meter, sample, design.layout, stop);
    const std::vector<FieldColumn> shortened = columnsOfFields(withShortNames(design, sample).layout, sample);
    for (std::size_t field = 0; field < sample.fields.size(); ++field) {
        study.fields[field].firstCell = std::move(own.firstCellOfField[field]);
        study.bytesSavedByShortNames +=
            own.cellsOfField[field] * (nameBytesOf(meter.columns()[field]) - nameBytesOf(shortened[field]));
    }
    study.rows = std::move(own.rows);

    for (const RowShape kind : {RowShape::Tall, RowShape::Wide, RowShape::Bucketed}) {
        LayoutStudy::Shape& shape = study.shapes[static_cast<std::size_t>(kind)];
        shape.problem = problemOf([&] {
            RowLayout layout = reshaped(design.layout, kind, period, sample);
            if (layout == design.layout)
                shape.rows = study.rows;
            else if (columnsOfFields(layout, sample) == meter.columns())
                shape.rows = measure(meter, sample, layout, stop).rows;
            else // a field that is the whole key has no cell
                shape.rows = measure(RowMeter(sample, layout, stop), sample, layout, stop).rows;
            shape.layout = std::move(layout);
        });
    }
}

} // namespace

LayoutStudy studyLayout(const Design& design, const Sample& sample, std::int64_t period, const StopToken& stop) {
    LayoutStudy study;
    study.fields.resize(sample.fields.size());
    for (std::size_t field = 0; field < sample.fields.size(); ++field) {
        throwIfStopped(stop);
        study.fields[field].suggestion = suggestedType(sample.fields[field]);
    }
    study.problem = problemOf([&] { studyCells(design, sample, period, study, stop); });
    return study;
}

} // namespace rowscope
