#pragma once

#include "engine/design/key_decoder.h"

#include <functional>
#include <span>

// Reading a stored key back, part by part.
namespace rowscope {

// The part within any pad, reverse and hex around it, since those can be undone.
const KeyPart& coreOf(const KeyPart& part);
// Of a core that holds a value of that kind. None for a literal, a digest, a bucket, or several parts in one.
std::optional<FieldKind> heldKind(const KeyPart& core);
// The field whose whole value the part holds, or else empty.
std::string heldField(const KeyPart& part);
// The part that holds what a rounded time leaves out, if the recipe has one.
std::optional<std::size_t> offsetPartOf(const KeyRecipe& recipe, std::size_t roundedTime);
// Whether the part's bytes depend on how a number or a time was spelled, which no part of the key keeps.
bool dependsOnLostSpelling(const KeyRecipe& recipe, const KeyPart& part);

struct PartValue {
    Bytes bytes; // of a text or a digest
    std::int64_t number = 0; // of a number, a time, an offset or a bucket
};

// None if no record could give these bytes.
std::optional<PartValue> readPart(const KeyPart& part, BytesView bytes);

// Tries each way to cut `key` into pieces of those widths, where none stands for any. `accepts` judges one piece, and
// `found` is given each whole cut until it returns false. Returns false if there are too many ways to try.
bool forEachCut(BytesView key, std::span<const std::optional<std::size_t>> widths,
                const std::function<bool(std::size_t, BytesView)>& accepts,
                const std::function<bool(std::span<const BytesView>)>& found);

} // namespace rowscope
