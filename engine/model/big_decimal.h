#pragma once

#include "engine/model/bytes.h"

// Java's BigDecimal as Bytes.toBytes writes it: a 4-byte scale, then the unscaled value in two's complement.
namespace rowscope {

// As BigDecimal.toString gives it. Empty unless parsing the text would give the same bytes back.
std::optional<std::string> formatBigDecimal(BytesView bytes);

std::optional<Bytes> parseBigDecimal(std::string_view text);

} // namespace rowscope
