#include "engine/design/code/code_writer.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowscope {
namespace {

using Kind = KeyPart::Kind;

std::string literal(BytesView bytes) {
    const auto isPlain = [](char byte) { return byte >= ' ' && byte < 127 && byte != '"' && byte != '\\'; };
    if (std::ranges::all_of(bytes, isPlain)) return fmt::format(R"(utf8("{}"))", bytes);
    std::vector<std::string> numbers;
    for (const unsigned char byte : bytes)
        numbers.push_back(fmt::format("{}0x{:02X}", byte > 127 ? "(byte) " : "", byte));
    return fmt::format("new byte[] {{{}}}", fmt::join(numbers, ", "));
}

std::string joined(const std::vector<std::string>& parts) {
    return parts.size() == 1 ? parts.front() : fmt::format("join({})", fmt::join(parts, ", "));
}

std::vector<CodeLanguage::Helper> helpers() {
    return {{"pad", R"(    private static byte[] pad(byte[] bytes, int width) {
        if (bytes.length > width) throw new IllegalArgumentException("longer than " + width + " bytes");
        return java.util.Arrays.copyOf(bytes, width);
    }
)"},
            {"digits", R"(    private static byte[] digits(long number, int width) {
        String text = String.format(java.util.Locale.ROOT, "%0" + width + "d", number);
        if (number < 0 || text.length() > width) throw new IllegalArgumentException(number + " does not fit");
        return utf8(text);
    }
)"},
            {"signed", R"(    private static byte[] signed(long number, int width) {
        long rest = number >> (8 * width - 1);
        if (rest != 0 && rest != -1) throw new IllegalArgumentException(number + " does not fit");
        return bigEndian(number, width);
    }
)"},
            {"reverse", R"(    private static byte[] reverse(byte[] bytes) {
        byte[] reversed = new byte[bytes.length];
        for (int i = 0; i < bytes.length; i++) reversed[i] = bytes[bytes.length - 1 - i];
        return reversed;
    }
)"},
            {"reverseDomain", R"(    private static byte[] reverseDomain(String domain) {
        java.util.List<String> labels = java.util.Arrays.asList(domain.split("\\.", -1));
        java.util.Collections.reverse(labels);
        return utf8(String.join(".", labels));
    }
)"},
            {"hex", R"(    private static byte[] hex(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (byte each : bytes) text.append(String.format("%02x", each));
        return utf8(text.toString());
    }
)"},
            {"bucket", R"(    private static byte[] bucket(int count, byte[] bytes) {
        return mod(count, Integer.toUnsignedLong(java.nio.ByteBuffer.wrap(md5(bytes, 4)).getInt()));
    }
)"},
            {"mod", R"(    private static byte[] mod(long count, long number) {
        return new byte[] {(byte) Math.floorMod(number, count)};
    }
)"},
            {"md5", R"(    private static byte[] md5(byte[] bytes, int width) {
        try {
            return java.util.Arrays.copyOf(java.security.MessageDigest.getInstance("MD5").digest(bytes), width);
        } catch (java.security.NoSuchAlgorithmException error) {
            throw new IllegalStateException(error);
        }
    }
)"},
            {"bigEndian", R"(    private static byte[] bigEndian(long number, int width) {
        return java.util.Arrays.copyOfRange(java.nio.ByteBuffer.allocate(8).putLong(number).array(), 8 - width, 8);
    }
)"},
            {"utf8", R"(    private static byte[] utf8(String text) {
        return text.getBytes(java.nio.charset.StandardCharsets.UTF_8);
    }
)"},
            {" join", R"(    private static byte[] join(byte[]... parts) {
        java.io.ByteArrayOutputStream all = new java.io.ByteArrayOutputStream();
        for (byte[] part : parts) all.write(part, 0, part.length);
        return all.toByteArray();
    }
)"}};
}

CodeLanguage java() {
    return {.usesCamelCase = true,
            .reservedWords =
                " abstract assert boolean break byte case catch char class const continue default do double else"
                " enum extends false final finally float for goto if implements import instanceof int"
                " interface long native new null package private protected public return short static"
                " strictfp super switch synchronized this throw throws transient true try void volatile while ",
            .calls = {{Kind::Column, "utf8({0})"},
                      {Kind::Pad, "pad({0}, {1})"},
                      {Kind::ZeroPad, "digits({0}, {1})"},
                      {Kind::Int8, "signed({0}, 1)"},
                      {Kind::Int16, "signed({0}, 2)"},
                      {Kind::Int32, "signed({0}, 4)"},
                      {Kind::Int64, "bigEndian({0}, 8)"},
                      {Kind::Time, "bigEndian({0}, 8)"},
                      {Kind::Offset, "bigEndian(Math.floorMod({0}, {1}L), 4)"},
                      {Kind::ReverseTime, "bigEndian(Math.subtractExact(Long.MAX_VALUE, {0}), 8)"},
                      {Kind::Reverse, "reverse({0})"},
                      {Kind::ReverseDomain, "reverseDomain({0})"},
                      {Kind::Md5, "md5({0}, {1})"},
                      {Kind::Hex, "hex({0})"},
                      {Kind::Bucket, "bucket({1}, {0})"},
                      {Kind::Mod, "mod({1}, {0})"},
                      {Kind::Salt, "mod({1}, {0})"}},
            .roundedTime = "{0} - Math.floorMod({0}, {1}L)",
            .literal = literal,
            .joined = joined,
            .helpers = helpers()};
}

std::string method(const CodeLanguage& language, std::string_view name, const KeyRecipe& recipe) {
    const CodeWriter writer(language, recipe);
    std::vector<std::string> parameters = writer.names();
    for (std::size_t i = 0; i < parameters.size(); ++i)
        parameters[i].insert(0, writer.parameters()[i].kind == FieldKind::Text ? "String " : "long ");
    return fmt::format(
        "    // {}\n    public static byte[] {}({}) {{\n        return join(\n            {});\n    }}\n",
        commentText(recipe.text()), name, fmt::join(parameters, ", "),
        fmt::join(writer.expressions(recipe.parts), ",\n            "));
}

} // namespace

std::string javaKeyCode(const RowLayout& layout) {
    const CodeLanguage language = java();
    std::string methods = method(language, "rowKey", layout.key);
    if (layout.qualifier) methods += "\n" + method(language, "qualifier", *layout.qualifier);
    return fmt::format("// Made by Rowscope. Times are milliseconds since 1970, in UTC.\n"
                       "public final class RowKeys {{\n    private RowKeys() {{}}\n\n{}\n{}}}\n",
                       methods, fmt::join(helpersFor(language, methods), "\n"));
}

} // namespace rowscope
