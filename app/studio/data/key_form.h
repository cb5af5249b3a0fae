#pragma once

#include "engine/design/key_recipe.h"
#include "engine/model/time_text.h"

#include <QString>

#include <functional>

namespace rowscope {

class FormDialog;

// Asks for a rowkey: by its fields if there is a recipe, with the raw key as the other way. Starts from `seed`, if it
// is not empty. Returns what reads the key, which throws if the form does not give one.
std::function<Bytes()> addKeyForm(FormDialog& dialog, const QString& title, const std::optional<KeyRecipe>& recipe,
                                  TimeStyle style, const Bytes& seed = {});

} // namespace rowscope
