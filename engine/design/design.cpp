#include "engine/design/design.h"

#include "engine/design/key_encoder.h"

#include <algorithm>

namespace rowscope {

std::vector<FamilySchema> Design::allFamilies(std::span<const std::string> fieldNames) const {
    std::vector<FamilySchema> all = families;
    const auto add = [&all](const Bytes& family) {
        if (std::ranges::count(all, family, &FamilySchema::name) == 0) all.push_back({family});
    };
    std::vector<bool> isPlaced(fieldNames.size());
    const auto place = [&](std::string_view field) {
        if (const std::optional<std::size_t> index = findField(field, fieldNames)) isPlaced[*index] = true;
    };
    for (const FieldColumn& each : layout.columns) {
        if (each.column) add(each.column->family);
        place(each.field);
    }
    place(fileField);
    place(lineField);
    if (layout.key.parts.size() == 1 && layout.key.parts.front().kind == KeyPart::Kind::Column)
        place(layout.key.parts.front().value);
    if (all.empty() || std::ranges::count(isPlaced, false) > 0) add(layout.family);
    std::ranges::sort(all, {}, &FamilySchema::name);
    return all;
}

} // namespace rowscope
