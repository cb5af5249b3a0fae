#pragma once

#include "engine/design/code/key_code.h"

#include <map>

namespace rowscope {

// What a language must say for a recipe to be written in it.
struct CodeLanguage {
    struct Helper {
        std::string_view name; // used if a call of it is
        std::string_view source;
    };

    bool usesCamelCase = false;
    std::string_view reservedWords; // each between spaces
    // How each part is written: {0} is its input, and {1} its number. A Time here is one without a period.
    std::map<KeyPart::Kind, std::string_view> calls;
    std::string_view roundedTime; // as a number
    std::string (*literal)(BytesView bytes) = nullptr;
    std::string (*joined)(const std::vector<std::string>& parts) = nullptr;
    std::vector<Helper> helpers; // each before those that it calls
};

// One recipe in one language.
class CodeWriter {
public:
    CodeWriter(const CodeLanguage& language, const KeyRecipe& recipe);

    const std::vector<CodeParameter>& parameters() const { return m_parameters; }
    const std::vector<std::string>& names() const { return m_names; } // of the parameters
    std::vector<std::string> expressions(const std::vector<KeyPart>& parts) const;

private:
    std::string expression(const KeyPart& part) const;
    std::string amount(const KeyPart& part) const;
    const std::string& nameOf(const CodeParameter& parameter) const;

    const CodeLanguage& m_language;
    std::vector<CodeParameter> m_parameters;
    std::vector<std::string> m_names;
};

// The source of each helper that `code` needs.
std::vector<std::string_view> helpersFor(const CodeLanguage& language, std::string code);

// ASCII on one line, which can end no comment. Java reads a backslash and a u even there.
std::string commentText(std::string_view text);

} // namespace rowscope
