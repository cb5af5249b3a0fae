#pragma once

#include "engine/design/key_recipe.h"

#include <QString>

// The parts of a recipe in plain words.
namespace rowscope {

QString titleOf(KeyPart::Kind kind); // "Hash bucket"
QString purposeOf(KeyPart::Kind kind); // a sentence on when to use it
QString argumentsOf(const KeyPart& part); // "8 buckets of meter"
QString widthOf(const KeyPart& part); // "8 bytes, newest first"

} // namespace rowscope
