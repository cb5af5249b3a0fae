#pragma once

#include "engine/design/key_recipe.h"
#include "engine/design/sample.h"

// First guesses from the sample, so that a key can be built with no typing. The sample must have a field.
namespace rowscope {

// The field as it would usually go into a key.
KeyPart partForField(const SampleField& field);
// A part of that kind for `key`, of the field that suits it best.
KeyPart partOfKind(KeyPart::Kind kind, const Sample& sample, const KeyRecipe& key);
// The width, period or count of buckets for a function of `input`. The sample may be null.
std::int64_t usualNumber(KeyPart::Kind kind, const std::vector<KeyPart>& input, const Sample* sample);

KeyRecipe firstKey(const Sample& sample);
// Keys of the same fields that behave differently.
std::vector<KeyRecipe> rivalsOf(const KeyRecipe& key, const Sample& sample);

} // namespace rowscope
