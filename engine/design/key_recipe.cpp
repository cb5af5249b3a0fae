#include "engine/design/key_recipe.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"

#include <algorithm>

namespace rowscope {
namespace {

// Parentheses and commas are kept free for functions.
constexpr std::string_view endsBareName = " \t\r\n+\"`(),";

class Parser {
public:
    explicit Parser(std::string_view text) : m_text(text), m_rest(text) {}

    KeyRecipe recipe() {
        KeyRecipe parsed{{part()}};
        while (take('+')) parsed.parts.push_back(part());
        if (!m_rest.empty()) {
            reject(fmt::format("needs a + before {}. A name with spaces or signs goes in backquotes: `unit price`",
                               quote(m_rest)));
        }
        if (std::ranges::count(parsed.parts, KeyPart::Kind::Column, &KeyPart::kind) == 0)
            reject("names no column, so every row would get one key. Write a column's name without double quotes");
        return parsed;
    }

private:
    KeyPart part() {
        if (take('"')) return {KeyPart::Kind::Literal, unescapeBytes(quoted('"'))};
        if (take('`')) return {KeyPart::Kind::Column, quoted('`')};
        const std::string_view name = m_rest.substr(0, m_rest.find_first_of(endsBareName));
        if (name.empty()) {
            reject(fmt::format(R"(needs a column or a "literal" {})",
                               m_rest.empty() ? "at its end" : "before " + quote(m_rest)));
        }
        m_rest.remove_prefix(name.size());
        if (m_rest.starts_with('(')) {
            reject(fmt::format(R"(calls {}, but takes only columns and "literals". A name with signs goes in )"
                               "backquotes: `price(EUR)`",
                               quote(name)));
        }
        return {KeyPart::Kind::Column, Bytes(name)};
    }

    // The text up to the closing mark. A doubled mark stands for itself.
    std::string quoted(char mark) {
        std::string text;
        while (true) {
            const std::size_t end = m_rest.find(mark);
            if (end == std::string_view::npos) reject(fmt::format("opens a {} and does not close it", mark));
            text += m_rest.substr(0, end);
            m_rest.remove_prefix(end + 1);
            if (!m_rest.starts_with(mark)) return text;
            text += mark;
            m_rest.remove_prefix(1);
        }
    }

    bool take(char sign) {
        m_rest = trimmed(m_rest);
        if (!m_rest.starts_with(sign)) return false;
        m_rest.remove_prefix(1);
        return true;
    }

    [[noreturn]] void reject(std::string_view problem) const {
        refuse("The rowkey recipe {} {}.", quote(m_text), problem);
    }

    std::string_view m_text;
    std::string_view m_rest;
};

std::string enclosed(std::string_view text, char mark) {
    std::string result(1, mark);
    for (const char letter : text) result.append(letter == mark ? 2 : 1, letter);
    return result + mark;
}

std::string textOf(const KeyPart& part) {
    if (part.kind == KeyPart::Kind::Literal) return enclosed(readableBytes(part.value), '"');
    const bool bare = !part.value.empty() && part.value.find_first_of(endsBareName) == Bytes::npos;
    return bare ? part.value : enclosed(part.value, '`');
}

} // namespace

KeyRecipe KeyRecipe::parse(std::string_view text) {
    return Parser(text).recipe();
}

std::string KeyRecipe::text() const {
    std::string text;
    for (const KeyPart& part : parts) text.append(text.empty() ? "" : " + ").append(textOf(part));
    return text;
}

} // namespace rowscope
