#include "engine/model/text_pattern.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"
#include "engine/model/java_regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <bit>

namespace rowscope {
namespace {

template <auto Free>
struct Deleter {
    void operator()(auto* pointer) const { Free(pointer); }
};
template <typename Type, auto Free>
using Owned = std::unique_ptr<Type, Deleter<Free>>;
using Code = Owned<pcre2_code, pcre2_code_free>;

PCRE2_SPTR unitsOf(BytesView bytes) {
    return reinterpret_cast<PCRE2_SPTR>(bytes.empty() ? "" : &bytes.front());
}

bool isUtf8Error(int error) {
    return error <= PCRE2_ERROR_UTF8_ERR1 && error >= PCRE2_ERROR_UTF8_ERR21;
}

Code compile(const Comparison& comparison, int& error) {
    const bool isRegex = comparison.comparator != Comparator::Substring;
    const std::string pattern = isRegex ? pcreFromJava(comparison.operand) : comparison.operand;
    std::uint32_t options = PCRE2_UTF | (isRegex ? PCRE2_DOTALL : PCRE2_LITERAL);
    if (comparison.comparator != Comparator::Regex) options |= PCRE2_CASELESS;
    const Owned<pcre2_compile_context, pcre2_compile_context_free> context(pcre2_compile_context_create(nullptr));
    pcre2_set_newline(context.get(), PCRE2_NEWLINE_ANYCRLF);
    PCRE2_SIZE offset = 0;
    return Code(pcre2_compile(unitsOf(pattern), pattern.size(), options, &error, &offset, context.get()));
}

std::string reasonFor(int error) {
    std::array<PCRE2_UCHAR, 256> message{};
    pcre2_get_error_message(error, message.data(), message.size());
    return reinterpret_cast<const char*>(message.data());
}

// The bytes that belong to the character at the start, and whether they are all of it.
std::pair<std::size_t, bool> firstSequence(BytesView bytes) {
    const auto byteAt = [bytes](std::size_t at) {
        return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0U;
    };
    const unsigned lead = byteAt(0);
    if (lead < 0xC2 || lead > 0xF4) return {1, lead < 0x80};
    const unsigned second = byteAt(1);
    if ((lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90) || (lead == 0xF4 && second > 0x8F))
        return {1, false};
    const auto needed = static_cast<std::size_t>(std::countl_one(static_cast<std::uint8_t>(lead)));
    std::size_t size = 1;
    while (size < needed && (byteAt(size) & 0xC0) == 0x80) ++size;
    const bool isSurrogate = lead == 0xED && second >= 0xA0;
    return {size, size == needed && !isSurrogate};
}

std::string decodedAsJavaDoes(BytesView bytes) {
    std::string text;
    while (!bytes.empty()) {
        const auto [size, whole] = firstSequence(bytes);
        text += whole ? bytes.substr(0, size) : "\uFFFD";
        bytes.remove_prefix(size);
    }
    return text;
}

} // namespace

struct TextPattern::Compiled {
    std::string source;
    Code code;
    Owned<pcre2_match_data, pcre2_match_data_free> result{pcre2_match_data_create(1, nullptr)};
    Owned<pcre2_match_context, pcre2_match_context_free> limits{pcre2_match_context_create(nullptr)};

    int match(BytesView text) const {
        // Enough for some steps at each character of a long value.
        pcre2_set_match_limit(limits.get(), static_cast<std::uint32_t>(5'000'000 + 4 * text.size()));
        return pcre2_match(code.get(), unitsOf(text), text.size(), 0, 0, result.get(), limits.get());
    }
};

void TextPattern::check(const Comparison& comparison) {
    constexpr std::array wrongInJavaToo{PCRE2_ERROR_END_BACKSLASH,
                                        PCRE2_ERROR_QUANTIFIER_OUT_OF_ORDER,
                                        PCRE2_ERROR_MISSING_SQUARE_BRACKET,
                                        PCRE2_ERROR_CLASS_RANGE_ORDER,
                                        PCRE2_ERROR_QUANTIFIER_INVALID,
                                        PCRE2_ERROR_MISSING_CLOSING_PARENTHESIS,
                                        PCRE2_ERROR_UNMATCHED_CLOSING_PARENTHESIS};
    int error = 0;
    if (compile(comparison, error)) return;
    if (isUtf8Error(error))
        refuse("This comparator takes UTF-8 text. Compare other bytes with binary or binaryprefix.");
    if (std::ranges::find(wrongInJavaToo, error) != wrongInJavaToo.end())
        refuse("This is not a regular expression: {}.", reasonFor(error));
}

TextPattern::TextPattern(const Comparison& comparison) : m_compiled(std::make_unique<Compiled>()) {
    int error = 0;
    m_compiled->source = comparison.operand;
    m_compiled->code = compile(comparison, error);
    if (!m_compiled->code)
        refuse("A local store cannot search for {}: {}.", quote(comparison.operand), reasonFor(error));
    constexpr std::uint32_t heapKibibytes = 64 * 1024;
    pcre2_set_heap_limit(m_compiled->limits.get(), heapKibibytes);
}

TextPattern::~TextPattern() = default;

bool TextPattern::isFoundIn(BytesView bytes) {
    int outcome = m_compiled->match(bytes);
    if (isUtf8Error(outcome)) outcome = m_compiled->match(decodedAsJavaDoes(bytes));
    if (outcome < PCRE2_ERROR_NOMATCH) {
        refuse("The regular expression {} was given up on {}: {}. Simplify its repeats.", quote(m_compiled->source),
               quote(bytes), reasonFor(outcome));
    }
    return outcome >= 0;
}

} // namespace rowscope
