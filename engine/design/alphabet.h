#pragma once

#include "engine/model/bytes.h"

#include <bitset>

// An alphabet is the bytes that a text can hold: in order, and each once.
namespace rowscope {

inline constexpr BytesView decimalAlphabet = "0123456789";
inline constexpr BytesView hexAlphabet = "0123456789abcdef";

// Takes bytes and ranges of them, such as "0-9a-f" and "\x00-\x7F". A hyphen at either end is itself. Throws for a
// range that runs backwards or between characters of several bytes.
Bytes parseAlphabet(std::string_view text);
// What parseAlphabet turns back into these bytes.
std::string alphabetText(BytesView alphabet);

using ByteSet = std::bitset<256>;

ByteSet byteSetOf(BytesView bytes);
Bytes alphabetOf(const ByteSet& bytes);

} // namespace rowscope
