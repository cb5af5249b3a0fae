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

// With a number that it cuts short filled up, to the least that sorts after it.
Bytes withWholeNumber(const KeyRecipe& recipe, Bytes boundary) {
    std::size_t size = 0;
    for (const KeyPart& part : recipe.parts) {
        const std::optional<std::size_t> width = part.width();
        if (!width || size >= boundary.size()) break;
        size += *width;
        if (size > boundary.size() && isBinaryNumber(part)) boundary.resize(size);
    }
    return boundary;
}

std::string textOfWholeParts(const KeyRecipe& recipe, BytesView boundary, TimeStyle style) {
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

} // namespace

std::string boundaryText(const KeyRecipe& recipe, BytesView boundary, TimeStyle style) {
    const std::string text = textOfWholeParts(recipe, withWholeNumber(recipe, Bytes(boundary)), style);
    return text.empty() ? textOfWholeParts(recipe, boundary, style) : text;
}

} // namespace rowscope
