#include "engine/design/key_encoder.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"

#include <algorithm>

namespace rowscope {
namespace {

std::string listed(std::span<const std::string> names) {
    constexpr std::size_t longest = 300;
    std::string list;
    for (const std::string& name : names) {
        if (list.size() > longest) return list + " and more";
        if (!name.empty()) list.append(list.empty() ? "" : ", ").append(quote(name));
    }
    return list;
}

std::size_t findField(std::string_view column, std::span<const std::string> names) {
    const auto exact = std::ranges::find(names, column);
    if (exact != names.end()) return exact - names.begin();
    const std::string upper = upperCase(column);
    if (std::ranges::count(names, upper, upperCase) != 1)
        refuse("The rowkey names the column {}, but the columns are {}.", quote(column), listed(names));
    return std::ranges::find(names, upper, upperCase) - names.begin();
}

} // namespace

KeyEncoder::KeyEncoder(KeyRecipe recipe, std::span<const std::string> fieldNames) : m_recipe(std::move(recipe)) {
    for (KeyPart& part : m_recipe.parts) {
        std::optional<std::size_t>& field = m_fieldOfPart.emplace_back();
        if (part.kind == KeyPart::Kind::Literal) continue;
        field = findField(part.value, fieldNames);
        part.value = fieldNames[*field];
    }
}

std::optional<std::size_t> KeyEncoder::soleField() const {
    return m_fieldOfPart.size() == 1 ? m_fieldOfPart.front() : std::nullopt;
}

Bytes KeyEncoder::encode(std::span<const Bytes> fields) const {
    Bytes key;
    for (std::size_t i = 0; i < m_fieldOfPart.size(); ++i)
        key += m_fieldOfPart[i] ? fields[*m_fieldOfPart[i]] : m_recipe.parts[i].value;
    return key;
}

} // namespace rowscope
