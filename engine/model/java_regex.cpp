#include "engine/model/java_regex.h"

#include "engine/model/error.h"

#include <map>
#include <utility>

namespace rowscope {
namespace {

// What Java's \p{Name} stands for, as part of a character class.
std::string propertyItem(std::string_view name, bool negated) {
    static const std::map<std::string_view, std::string_view> posix{
        {"ASCII", "ascii"}, {"Alnum", "alnum"}, {"Alpha", "alpha"},  {"Blank", "blank"}, {"Cntrl", "cntrl"},
        {"Digit", "digit"}, {"Graph", "graph"}, {"Lower", "lower"},  {"Print", "print"}, {"Punct", "punct"},
        {"Space", "space"}, {"Upper", "upper"}, {"XDigit", "xdigit"}};
    static const std::map<std::string_view, std::string_view> categories{
        {"IsLetter", "L"},   {"IsDigit", "Nd"},       {"IsPunctuation", "P"}, {"javaLetter", "L"},
        {"javaDigit", "Nd"}, {"javaLowerCase", "Ll"}, {"javaUpperCase", "Lu"}};
    if (posix.contains(name)) return fmt::format("[:{}{}:]", negated ? "^" : "", posix.at(name));
    if (categories.contains(name)) name = categories.at(name);
    if (name.starts_with("Is")) name.remove_prefix(2);
    return fmt::format("\\{}{{{}}}", negated ? 'P' : 'p', name);
}

class Translator {
public:
    explicit Translator(std::string_view pattern) : m_rest(pattern) {}

    std::string whole() {
        std::string out;
        while (!m_rest.empty()) {
            if (skip("["))
                out += characterClass(0);
            else if (skip("(?"))
                out += "(?" + flags();
            else
                out += outsideClass(item());
        }
        return (m_unicodeClasses ? "(*UCP)" : "") + out;
    }

private:
    bool skip(std::string_view start) {
        if (!m_rest.starts_with(start)) return false;
        m_rest.remove_prefix(start.size());
        return true;
    }

    std::string_view take(std::size_t size) {
        const std::string_view taken = m_rest.substr(0, size);
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    std::string_view takeUpTo(std::string_view end) {
        const std::string_view taken = take(m_rest.find(end));
        skip(end);
        return taken;
    }

    std::string_view takeCharacter() {
        std::size_t size = 1;
        while (size < m_rest.size() && (m_rest[size] & 0xC0) == 0x80) ++size;
        return take(size);
    }

    // PCRE2 lacks d and u, and means something else by U.
    std::string flags() {
        const std::size_t size = m_rest.find_first_not_of("idmsuxU-");
        if (size == std::string_view::npos || (m_rest[size] != ')' && m_rest[size] != ':')) return {};
        std::string letters(take(size));
        const std::string switchedOn = letters.substr(0, letters.find('-'));
        m_unicodeClasses |= switchedOn.find('U') != std::string::npos;
        m_unicodeCase |= switchedOn.find_first_of("uU") != std::string::npos;
        std::erase_if(letters, [](char letter) { return letter == 'd' || letter == 'u' || letter == 'U'; });
        return letters;
    }

    // A character or an escape, as it is written inside a class.
    std::string item() {
        if (skip("\\Q")) return fmt::format("\\Q{}\\E", takeUpTo("\\E"));
        if (skip("\\p{")) return propertyItem(takeUpTo("}"), false);
        if (skip("\\P{")) return propertyItem(takeUpTo("}"), true);
        if (skip("\\u")) return fmt::format("\\x{{{}}}", take(4));
        if (skip("\\")) return fmt::format("\\{}", takeCharacter());
        return std::string(takeCharacter());
    }

    std::string outsideClass(const std::string& item) const {
        if (item.starts_with("[:")) return '[' + item + ']';
        // Without the u flag, Java ignores the case of ASCII letters only.
        const bool isAscii = (item.front() & 0x80) == 0;
        return isAscii || m_unicodeCase ? item : "(?-i:" + item + ')';
    }

    // Java's classes nest and intersect, which takes alternatives and look-aheads here.
    // NOLINTNEXTLINE(misc-no-recursion): the depth is bounded
    std::string characterClass(int depth) {
        if (depth > 16) refuse("The regular expression nests its character classes too deep.");
        const bool negated = skip("^");
        std::string required; // a look-ahead for each side of an && so far
        std::string nested; // alternatives, each after a bar
        std::string items = skip("]") ? "\\]" : "";
        const auto takeUnion = [&] {
            const std::string all = std::exchange(nested, {}) + (items.empty() ? "" : "|[" + items + ']');
            items.clear();
            return all.empty() ? "(?s:.)" : "(?:" + all.substr(1) + ')';
        };
        while (!skip("]")) {
            if (m_rest.empty()) return "[a";
            if (skip("["))
                nested += '|' + characterClass(depth + 1);
            else if (skip("&&"))
                required += "(?=" + takeUnion() + ')';
            else if (std::string_view(":.=^").find(m_rest.front()) != std::string_view::npos)
                items.append("\\").append(take(1));
            else
                items += item();
        }
        if (required.empty() && nested.empty()) return (negated ? "[^" : "[") + items + ']';
        const std::string all = required + takeUnion();
        return negated ? "(?:(?!" + all + ")(?s:.))" : "(?:" + all + ')';
    }

    std::string_view m_rest;
    bool m_unicodeCase = false;
    bool m_unicodeClasses = false;
};

} // namespace

std::string pcreFromJava(std::string_view pattern) {
    return Translator(pattern).whole();
}

} // namespace rowscope
