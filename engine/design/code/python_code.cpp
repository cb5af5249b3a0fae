#include "engine/design/code/code_writer.h"
#include "engine/model/byte_text.h"

#include <fmt/format.h>

namespace rowscope {
namespace {

using Kind = KeyPart::Kind;

std::string literal(BytesView bytes) {
    std::string text = "b\"";
    for (const char letter : escapeBytes(bytes)) text += letter == '"' ? "\\x22" : std::string(1, letter);
    return text + '"';
}

std::string joined(const std::vector<std::string>& parts) {
    return fmt::format("{}", fmt::join(parts, " + "));
}

// No parameter starts with an underscore, so none can hide one of these.
std::vector<CodeLanguage::Helper> helpers() {
    return {{"_digits", R"(def _digits(number: int, width: int) -> bytes:
    if number < 0:
        raise ValueError(f"{number} is negative")
    return _pad(str(number).zfill(width).encode(), width)
)"},
            {"_pad", R"(def _pad(data: bytes, width: int) -> bytes:
    if len(data) > width:
        raise ValueError(f"{data!r} is longer than {width} bytes")
    return data.ljust(width, b"\0")
)"},
            {"_signed", R"(def _signed(number: int, width: int) -> bytes:
    return number.to_bytes(width, "big", signed=True)
)"},
            {"_reverse", R"(def _reverse(data: bytes) -> bytes:
    return data[::-1]
)"},
            {"_reverse_domain", R"(def _reverse_domain(domain: str) -> bytes:
    return ".".join(reversed(domain.split("."))).encode()
)"},
            {"_hex", R"(def _hex(data: bytes) -> bytes:
    return data.hex().encode()
)"},
            {"_bucket", R"(def _bucket(count: int, data: bytes) -> bytes:
    return _mod(count, int.from_bytes(_md5(data, 4), "big"))
)"},
            {"_mod", R"(def _mod(count: int, number: int) -> bytes:
    return bytes([number % count])
)"},
            {"_md5", R"(def _md5(data: bytes, width: int) -> bytes:
    return hashlib.md5(data, usedforsecurity=False).digest()[:width]
)"}};
}

CodeLanguage python() {
    return {.reservedWords = " and as assert async await break class continue def del elif else except finally for from"
                             " global if import in is l lambda nonlocal not or pass raise return try while with yield ",
            .calls = {{Kind::Column, "{0}.encode()"},
                      {Kind::Pad, "_pad({0}, {1})"},
                      {Kind::ZeroPad, "_digits({0}, {1})"},
                      {Kind::Int8, "_signed({0}, 1)"},
                      {Kind::Int16, "_signed({0}, 2)"},
                      {Kind::Int32, "_signed({0}, 4)"},
                      {Kind::Int64, "_signed({0}, 8)"},
                      {Kind::Time, "_signed({0}, 8)"},
                      {Kind::Offset, R"(({0} % {1}).to_bytes(4, "big"))"},
                      {Kind::ReverseTime, "_signed(2**63 - 1 - {0}, 8)"},
                      {Kind::Reverse, "_reverse({0})"},
                      {Kind::ReverseDomain, "_reverse_domain({0})"},
                      {Kind::Md5, "_md5({0}, {1})"},
                      {Kind::Hex, "_hex({0})"},
                      {Kind::Bucket, "_bucket({1}, {0})"},
                      {Kind::Mod, "_mod({1}, {0})"},
                      {Kind::Salt, "_mod({1}, {0})"}},
            .roundedTime = "{0} - {0} % {1}",
            .literal = literal,
            .joined = joined,
            .helpers = helpers()};
}

std::string function(const CodeLanguage& language, std::string_view name, const KeyRecipe& recipe) {
    const CodeWriter writer(language, recipe);
    std::vector<std::string> parameters = writer.names();
    for (std::size_t i = 0; i < parameters.size(); ++i)
        parameters[i] += writer.parameters()[i].kind == FieldKind::Text ? ": str" : ": int";
    return fmt::format("\n\ndef {}({}) -> bytes:\n    # {}\n    return (\n        {}\n    )\n", name,
                       fmt::join(parameters, ", "), commentText(recipe.text()),
                       fmt::join(writer.expressions(recipe.parts), "\n        + "));
}

} // namespace

std::string pythonKeyCode(const RowLayout& layout) {
    const CodeLanguage language = python();
    std::string code = function(language, "row_key", layout.key);
    if (layout.qualifier) code += function(language, "qualifier", *layout.qualifier);
    for (const std::string_view helper : helpersFor(language, code)) code.append("\n\n").append(helper);
    return fmt::format("\"\"\"Made by Rowscope. Times are milliseconds since 1970, in UTC.\"\"\"\n{}{}",
                       code.find("hashlib.md5") == std::string::npos ? "" : "\nimport hashlib\n", code);
}

} // namespace rowscope
