#include "engine/design/code/code_writer.h"

#include "engine/design/key_cuts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

// NOLINTBEGIN(misc-no-recursion): as deep as the recipe, which its parser bounds
namespace rowscope {
namespace {

using Kind = KeyPart::Kind;

// How a function reads the column that it is given; none if it takes bytes.
std::optional<FieldKind> readingOf(const KeyPart& part) {
    if (part.input.empty() || part.input.front().kind != Kind::Column) return std::nullopt;
    if (part.kind == Kind::Offset) return FieldKind::Time;
    return part.kind == Kind::Mod ? FieldKind::Number : heldKind(part);
}

void addParameters(const KeyPart& part, std::vector<CodeParameter>& all) {
    std::optional<CodeParameter> own;
    if (part.kind == Kind::Salt) own = {"", FieldKind::Number};
    if (part.kind == Kind::Column) own = {part.value, FieldKind::Text};
    if (const std::optional<FieldKind> kind = readingOf(part)) own = {part.input.front().value, *kind};
    if (!own) {
        for (const KeyPart& input : part.input) addParameters(input, all);
    } else if (std::ranges::count(all, *own) == 0) {
        all.push_back(*own);
    }
}

// "InvoiceNo" and "invoice no." both give invoiceNo, or invoice_no.
std::string identifierOf(std::string_view text, bool usesCamelCase) {
    std::string name;
    unsigned char last = ' ';
    for (const unsigned char letter : text) {
        const bool isWordy = letter < 128 && std::isalnum(letter);
        const bool startsWord = !name.empty() && (last == ' ' || (std::isupper(letter) && !std::isupper(last)));
        last = isWordy ? letter : ' ';
        if (!isWordy) continue;
        if (startsWord && !usesCamelCase) name += '_';
        name += static_cast<char>(startsWord && usesCamelCase ? std::toupper(letter) : std::tolower(letter));
    }
    return name.empty() || std::isdigit(name.front()) ? "field" + name : name;
}

} // namespace

std::vector<CodeParameter> parametersOf(const KeyRecipe& recipe) {
    std::vector<CodeParameter> all;
    for (const KeyPart& part : recipe.parts) addParameters(part, all);
    return all;
}

CodeWriter::CodeWriter(const CodeLanguage& language, const KeyRecipe& recipe)
    : m_language(language), m_parameters(parametersOf(recipe)) {
    for (const CodeParameter& parameter : m_parameters) {
        std::string words = parameter.field.empty() ? "salt" : parameter.field;
        const bool isReadTwice = std::ranges::count(m_parameters, parameter.field, &CodeParameter::field) > 1;
        if (parameter.kind == FieldKind::Time) words += " millis";
        if (parameter.kind == FieldKind::Text && isReadTwice) words += " text";
        std::string name = identifierOf(words, language.usesCamelCase);
        if (language.reservedWords.find(" " + name + " ") != std::string_view::npos)
            name = identifierOf(words + " field", language.usesCamelCase);
        std::string unique = name;
        for (int count = 2; std::ranges::count(m_names, unique) > 0; ++count) unique = name + std::to_string(count);
        m_names.push_back(unique);
    }
}

std::vector<std::string> CodeWriter::expressions(const std::vector<KeyPart>& parts) const {
    std::vector<std::string> all;
    all.reserve(parts.size());
    for (const KeyPart& part : parts) all.push_back(expression(part));
    return all;
}

std::string CodeWriter::expression(const KeyPart& part) const {
    if (part.kind == Kind::Literal) return m_language.literal(part.value);
    std::string input;
    if (part.kind == Kind::Column) {
        input = nameOf({part.value});
    } else if (part.kind == Kind::Salt) {
        input = nameOf({"", FieldKind::Number});
    } else if (part.kind == Kind::Mod || readingOf(part)) {
        input = amount(readingOf(part) ? part : part.input.front());
    } else {
        input = m_language.joined(expressions(part.input));
    }
    const std::int64_t number = part.kind == Kind::Md5 ? part.width().value_or(0) : part.number;
    return fmt::format(fmt::runtime(m_language.calls.at(part.kind)), input, number);
}

std::string CodeWriter::amount(const KeyPart& part) const {
    const std::string& name = nameOf({part.input.front().value, readingOf(part).value_or(FieldKind::Text)});
    if (part.kind != Kind::Time || part.number == 0) return name;
    return fmt::format(fmt::runtime(m_language.roundedTime), name, part.number);
}

const std::string& CodeWriter::nameOf(const CodeParameter& parameter) const {
    return m_names[std::ranges::find(m_parameters, parameter) - m_parameters.begin()];
}

std::vector<std::string_view> helpersFor(const CodeLanguage& language, std::string code) {
    std::vector<std::string_view> sources;
    for (const CodeLanguage::Helper& helper : language.helpers) {
        if (code.find(fmt::format("{}(", helper.name)) == std::string::npos) continue;
        sources.push_back(helper.source);
        code += helper.source;
    }
    return sources;
}

std::string commentText(std::string_view text) {
    std::string safe;
    for (const unsigned char letter : text) {
        if (letter == 'u' && safe.ends_with('\\')) safe += "x5C";
        safe += letter >= ' ' && letter < 127 ? std::string(1, static_cast<char>(letter))
                                              : fmt::format("\\x{:02X}", letter);
    }
    return safe;
}

} // namespace rowscope
// NOLINTEND(misc-no-recursion)
