#pragma once

#include "app/transfer/sample/dice.h"

namespace rowscope {

// A PNG of 64 by 64 pixels: a mirrored pattern of squares in one colour.
Bytes tilePng(Dice& dice);

} // namespace rowscope
