#include "engine/design/layout_edits.h"

#include "engine/design/row_encoder.h"
#include "engine/design/sample.h"

#include <algorithm>
#include <map>
#include <set>

namespace rowscope {
namespace {

void moveFields(RowLayout& layout, const Bytes& from, const Bytes& to) {
    if (layout.family == from) layout.family = to;
    for (FieldColumn& each : layout.columns) {
        if (each.column && each.column->family == from) each.column->family = to;
    }
}

// Its initial if that is free, else that with another of its letters, else with a number. It joins `taken`.
Bytes shortName(const Bytes& name, std::set<Bytes>& taken) {
    std::string letters;
    for (const char byte : upperCase(name)) {
        if (byte >= 'A' && byte <= 'Z') letters += static_cast<char>(byte - 'A' + 'a');
    }
    if (letters.empty()) letters += 'c';
    for (std::size_t attempt = 0;; ++attempt) {
        Bytes candidate(1, letters.front());
        if (attempt >= letters.size())
            candidate += std::to_string(attempt - letters.size() + 2);
        else if (attempt > 0)
            candidate += letters[attempt];
        if (candidate.size() >= name.size()) return name;
        if (taken.insert(candidate).second) return candidate;
    }
}

} // namespace

void setColumn(RowLayout& layout, const FieldColumn& column) {
    // The last entry for a field is the one that counts.
    const auto found =
        std::ranges::find(layout.columns.rbegin(), layout.columns.rend(), column.field, &FieldColumn::field);
    if (found == layout.columns.rend())
        layout.columns.push_back(column);
    else
        *found = column;
}

void changeFamily(Design& design, const Bytes& name, const FamilySchema& family) {
    const auto found = std::ranges::find(design.families, name, &FamilySchema::name);
    if (found == design.families.end())
        design.families.push_back(family);
    else
        *found = family;
    moveFields(design.layout, name, family.name);
}

void removeFamily(Design& design, const Bytes& name, const Bytes& heir) {
    std::erase_if(design.families, [&name](const FamilySchema& family) { return family.name == name; });
    moveFields(design.layout, name, heir);
}

Design withShortNames(Design design, const Sample& sample) {
    const std::vector<FamilySchema> families = design.allFamilies(sample.fieldNames());
    std::set<Bytes> taken;
    for (const FamilySchema& family : families) taken.insert(family.name);
    for (const FamilySchema& family : families) {
        const Bytes name = shortName(family.name, taken);
        if (name != family.name) changeFamily(design, family.name, {name, family.attributes});
    }

    std::vector<FieldColumn> columns = columnsOfFields(design.layout, sample);
    std::map<Bytes, std::set<Bytes>> qualifiers;
    for (const FieldColumn& each : columns) {
        if (each.column) qualifiers[each.column->family].insert(each.column->qualifier);
    }
    for (FieldColumn& each : columns) {
        if (!each.column || each.column->qualifier.size() <= 2) continue;
        each.column->qualifier = shortName(each.column->qualifier, qualifiers[each.column->family]);
        setColumn(design.layout, each);
    }
    return design;
}

} // namespace rowscope
