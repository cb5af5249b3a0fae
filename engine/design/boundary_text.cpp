#include "engine/design/boundary_text.h"

#include "engine/design/key_decoder.h"

#include <algorithm>

namespace rowscope {
namespace {

bool isBinaryNumber(const KeyPart& part) {
    using enum KeyPart::Kind;
    const auto kinds = {Int8, Int16, Int32, Int64, Time, ReverseTime};
    return std::ranges::count(kinds, part.kind) > 0;
}

} // namespace

std::string boundaryText(const KeyRecipe& recipe, BytesView boundary, TimeStyle style) {
    KeyRecipe lead;
    std::size_t size = 0;
    for (const KeyPart& part : recipe.parts) {
        const std::optional<std::size_t> width = part.width();
        if (!width || size + *width > boundary.size()) break;
        size += *width;
        lead.parts.push_back(part);
    }
    if (std::ranges::none_of(lead.parts, isBinaryNumber)) return {};
    const KeyDecoder decoder(std::move(lead));
    const BytesView start = boundary.substr(0, size);
    return decoder.cut(start) ? decoder.describe(start, style) : "";
}

} // namespace rowscope
