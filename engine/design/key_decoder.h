#pragma once

#include "engine/design/key_recipe.h"
#include "engine/model/time_text.h"

#include <memory>

namespace rowscope {

// How a recipe reads a field, and so what the user should type for it.
enum class FieldKind { Text, Number, Time };

FieldKind kindOfField(const KeyRecipe& recipe, std::string_view field);

// A part of a key that is worth showing, which is any but a literal.
struct KeySegment {
    std::size_t part = 0;
    std::string label; // "meter", "bucket", "time (1h)", "md5(user)"
    FieldKind kind = FieldKind::Text;
    std::string field; // the one whose whole value it shows; empty for a bucket, a digest or a rounded time
};

// Takes stored keys apart. Thread-safe.
class KeyDecoder {
public:
    explicit KeyDecoder(KeyRecipe recipe);

    const KeyRecipe& recipe() const { return m_recipe; }
    const std::vector<KeySegment>& segments() const { return m_segments; }

    // The bytes of each part, within `key`. None unless the key fits the recipe in exactly one way.
    std::optional<std::vector<BytesView>> cut(BytesView key) const;
    // The same as readable text, for each segment. unescapeBytes gives a text's bytes back.
    std::optional<std::vector<std::string>> decode(BytesView key, TimeStyle style) const;
    // "5, M-004217, 2026-03-14 22:00:00.000 UTC", or else the key as readable bytes.
    std::string describe(BytesView key, TimeStyle style) const;

private:
    struct Check;

    KeyRecipe m_recipe;
    std::shared_ptr<const Check> m_check;
    std::vector<KeySegment> m_segments;
};

} // namespace rowscope
