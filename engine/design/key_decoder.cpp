#include "engine/design/key_decoder.h"

#include "engine/design/key_cuts.h"
#include "engine/design/key_encoder.h"
#include "engine/model/byte_text.h"
#include "engine/model/error.h"

#include <algorithm>

namespace rowscope {
namespace {

using Kind = KeyPart::Kind;

bool isBucket(const KeyPart& core) {
    return core.kind == Kind::Bucket || core.kind == Kind::Mod || core.kind == Kind::Salt;
}

KeySegment segmentOf(const KeyPart& part, std::size_t index) {
    const KeyPart& core = coreOf(part);
    KeySegment segment{index, heldField(part), heldKind(core).value_or(FieldKind::Text), heldField(part)};
    if (!segment.field.empty()) return segment;
    if (core.kind == Kind::Time) {
        segment.label = fmt::format("{} ({})", core.input.front().value, formatPeriod(core.number));
    } else if (core.kind == Kind::Offset) {
        segment.label = fmt::format("{} (+ms)", core.input.front().value);
    } else if (isBucket(core)) {
        segment.label = core.kind == Kind::Salt ? "salt" : "bucket";
    } else {
        segment.label = core.kind == Kind::Md5 ? fmt::format("md5({})", KeyRecipe{core.input}.text()) : part.text();
    }
    if (core.kind == Kind::Offset || isBucket(core)) segment.kind = FieldKind::Number;
    return segment;
}

std::string textOf(const KeyPart& core, FieldKind kind, const PartValue& value, TimeStyle style) {
    if (kind == FieldKind::Time) return formatTime(value.number, style);
    if (kind == FieldKind::Number) return std::to_string(value.number);
    if (core.kind != Kind::Md5) return readableBytes(value.bytes);
    std::string digits;
    for (const char byte : value.bytes) digits += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    return digits;
}

} // namespace

// A key fits only if the fields that it holds give back its other parts: the right bucket, the right digest.
struct KeyDecoder::Check {
    explicit Check(const KeyRecipe& recipe) : names(recipe.fields()), encoder(recipe, names) {
        std::vector<bool> isHeld(encoder.fieldCount());
        for (std::size_t part = 0; part < recipe.parts.size(); ++part) {
            widths.push_back(recipe.parts[part].width());
            if (!heldField(recipe.parts[part]).empty()) isHeld[encoder.fieldsOf(part).front()] = true;
        }
        for (std::size_t part = 0; part < recipe.parts.size(); ++part) {
            const auto held = [&isHeld](std::size_t field) { return isHeld[field]; };
            if (std::ranges::all_of(encoder.fieldsOf(part), held) && !dependsOnLostSpelling(recipe, recipe.parts[part]))
                derivedParts.push_back(part);
        }
    }

    bool agrees(std::span<const BytesView> pieces) const {
        const std::vector<KeyPart>& parts = encoder.recipe().parts;
        std::vector<Bytes> texts(encoder.fieldCount());
        std::vector<bool> isSpelled(texts.size());
        for (std::size_t part = 0; part < parts.size(); ++part) {
            if (heldField(parts[part]).empty()) continue;
            const std::size_t field = encoder.fieldsOf(part).front();
            if (isSpelled[field]) continue;
            const KeyPart& core = coreOf(parts[part]);
            const FieldKind kind = heldKind(core).value_or(FieldKind::Text);
            const PartValue value = readPart(parts[part], pieces[part]).value_or(PartValue());
            isSpelled[field] = kind == FieldKind::Text;
            texts[field] = isSpelled[field] ? value.bytes : textOf(core, kind, value, TimeStyle::Utc);
        }
        const std::vector<BytesView> values(texts.begin(), texts.end());
        return std::ranges::all_of(derivedParts, [&](std::size_t part) {
            Bytes bytes;
            return encoder.tryAppend(part, values, bytes) && bytes == pieces[part];
        });
    }

    std::vector<std::string> names;
    KeyEncoder encoder;
    std::vector<std::optional<std::size_t>> widths;
    std::vector<std::size_t> derivedParts;
};

FieldKind kindOfField(const KeyRecipe& recipe, std::string_view field) {
    FieldKind kind = FieldKind::Text;
    for (const KeyPart& whole : recipe.parts) {
        whole.forEach([&](const KeyPart& part) {
            if (part.input.empty() || part.input.front().kind != Kind::Column || part.input.front().value != field)
                return;
            if (part.kind == Kind::Offset) kind = FieldKind::Time;
            if (part.kind == Kind::Mod) kind = std::max(kind, FieldKind::Number);
            kind = std::max(kind, heldKind(part).value_or(FieldKind::Text));
        });
    }
    return kind;
}

KeyDecoder::KeyDecoder(KeyRecipe recipe) : m_recipe(std::move(recipe)), m_check(std::make_shared<Check>(m_recipe)) {
    for (std::size_t part = 0; part < m_recipe.parts.size(); ++part) {
        if (coreOf(m_recipe.parts[part]).kind != Kind::Literal)
            m_segments.push_back(segmentOf(m_recipe.parts[part], part));
    }
}

std::optional<std::vector<BytesView>> KeyDecoder::cut(BytesView key) const {
    std::vector<BytesView> pieces;
    int ways = 0;
    const bool triedAll = forEachCut(
        key, m_check->widths,
        [this](std::size_t part, BytesView bytes) { return readPart(m_recipe.parts[part], bytes).has_value(); },
        [&](std::span<const BytesView> way) {
            if (!m_check->agrees(way)) return true;
            pieces.assign(way.begin(), way.end());
            return ++ways == 1;
        });
    return triedAll && ways == 1 ? std::optional(pieces) : std::nullopt;
}

std::optional<std::vector<std::string>> KeyDecoder::decode(BytesView key, TimeStyle style) const {
    const std::optional<std::vector<BytesView>> pieces = cut(key);
    if (!pieces) return std::nullopt;
    std::vector<std::string> texts;
    texts.reserve(m_segments.size());
    for (const KeySegment& segment : m_segments) {
        const KeyPart& part = m_recipe.parts[segment.part];
        const PartValue value = readPart(part, (*pieces)[segment.part]).value_or(PartValue());
        texts.push_back(textOf(coreOf(part), segment.kind, value, style));
    }
    return texts;
}

std::string KeyDecoder::describe(BytesView key, TimeStyle style) const {
    const std::optional<std::vector<std::string>> texts = decode(key, style);
    if (!texts) return readableBytes(key);
    std::string description;
    for (const std::string& text : *texts) description.append(&text == texts->data() ? "" : ", ").append(text);
    return description;
}

} // namespace rowscope
