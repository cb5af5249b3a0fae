#pragma once

#include "engine/model/bytes.h"

// Bytes as text that people read and type, and back.
namespace rowscope {

// HBase's form: printable ASCII as itself; every other byte, and the backslash, as \xNN.
std::string escapeBytes(BytesView bytes);

enum class Lines { One, Many }; // Many counts tabs and line breaks as printable

// Whether the bytes are UTF-8 with no control or invisible characters.
bool isPrintable(BytesView bytes, Lines lines = Lines::One);

// Like escapeBytes, but UTF-8 text stays text. In the result "\x" always starts an escape, so two different values
// never read alike.
std::string readableBytes(BytesView bytes, Lines lines = Lines::One);

// Undoes both of the above. Throws if a "\x" lacks its two hex digits.
Bytes unescapeBytes(std::string_view text);

// At most `size` leading bytes, never ending inside a UTF-8 character.
BytesView leadingBytes(BytesView bytes, std::size_t size);

// Readable, shortened and in quotes, for a message.
std::string quote(BytesView bytes);

std::string toHex(BytesView bytes); // "3F DA 5E"
Bytes fromHex(std::string_view text); // white space and a leading 0x are optional

} // namespace rowscope
