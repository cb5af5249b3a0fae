#include "engine/design/key_cuts.h"

#include "engine/design/key_encoder.h"
#include "engine/model/byte_text.h"

#include <algorithm>

namespace rowscope {
namespace {

using Kind = KeyPart::Kind;

constexpr Timestamp firstTime = -62'135'596'800'000; // of the year 1
constexpr Timestamp lastTime = 253'402'300'799'999; // of the year 9999

bool isWrapper(const KeyPart& part) {
    return part.kind == Kind::Pad || part.kind == Kind::Reverse || part.kind == Kind::Hex;
}

bool undoWrapper(const KeyPart& wrapper, Bytes& bytes) {
    if (wrapper.kind == Kind::Reverse) {
        std::ranges::reverse(bytes);
    } else if (wrapper.kind == Kind::Hex) {
        if (bytes.size() % 2 != 0 || bytes.find_first_not_of("0123456789abcdef") != Bytes::npos) return false;
        bytes = fromHex(bytes);
    } else {
        const std::size_t used = bytes.find_last_not_of('\0') + 1;
        const std::size_t width = KeyRecipe{wrapper.input}.width().value_or(used);
        if (used > width || width > bytes.size()) return false;
        bytes.resize(width);
    }
    return true;
}

std::optional<PartValue> numberIf(bool fits, std::int64_t number) {
    return fits ? std::optional(PartValue{.number = number}) : std::nullopt;
}

std::optional<PartValue> readCore(const KeyPart& core, Bytes bytes) {
    if (!isWrapper(core) && core.width().value_or(bytes.size()) != bytes.size()) return std::nullopt;
    const auto bits = fromBigEndian<std::int64_t>(BytesView(bytes).substr(0, 8));
    switch (core.kind) {
    case Kind::Column:
    case Kind::ReverseDomain:
        if (!isPrintable(bytes, Lines::Many)) return std::nullopt;
        return PartValue{core.kind == Kind::Column ? std::move(bytes) : reversedDomain(bytes)};
    case Kind::Literal: return numberIf(bytes == core.value, 0);
    case Kind::ZeroPad: {
        const std::optional<std::int64_t> number = parseNumber<std::int64_t>(bytes);
        return numberIf(number && bytes.front() >= '0', number.value_or(0));
    }
    case Kind::Int8: return numberIf(true, static_cast<std::int8_t>(bits));
    case Kind::Int16: return numberIf(true, static_cast<std::int16_t>(bits));
    case Kind::Int32: return numberIf(true, static_cast<std::int32_t>(bits));
    case Kind::Int64: return numberIf(true, bits);
    case Kind::Time:
        return numberIf(bits >= firstTime && bits <= lastTime && (core.number == 0 || bits % core.number == 0), bits);
    case Kind::ReverseTime: {
        const Timestamp time = bits < 0 ? -1 : std::numeric_limits<std::int64_t>::max() - bits;
        return numberIf(time >= 0 && time <= lastTime, time);
    }
    case Kind::Offset:
    case Kind::Bucket:
    case Kind::Mod:
    case Kind::Salt: return numberIf(bits < core.number, bits);
    default: return PartValue{std::move(bytes)};
    }
}

class Cutter {
public:
    Cutter(std::span<const std::optional<std::size_t>> widths,
           const std::function<bool(std::size_t, BytesView)>& accepts,
           const std::function<bool(std::span<const BytesView>)>& found)
        : m_widths(widths), m_accepts(accepts), m_found(found), m_pieces(widths.size()) {}

    // False once the search is over.
    bool cut(std::size_t part, BytesView rest) { // NOLINT(misc-no-recursion): once for each part
        if (part == m_widths.size()) return !rest.empty() || m_found(m_pieces);
        std::size_t fixedAfter = 0;
        bool variesAfter = false;
        for (const std::optional<std::size_t>& width : m_widths.subspan(part + 1)) {
            fixedAfter += width.value_or(0);
            variesAfter |= !width;
        }
        if (rest.size() < fixedAfter + m_widths[part].value_or(0)) return true;
        const std::size_t longest = m_widths[part].value_or(rest.size() - fixedAfter);
        for (std::size_t size = m_widths[part] || !variesAfter ? longest : 0; size <= longest; ++size) {
            m_work += size + 16;
            if (isSpent()) return false;
            m_pieces[part] = rest.substr(0, size);
            if (m_accepts(part, m_pieces[part]) && !cut(part + 1, rest.substr(size))) return false;
        }
        return true;
    }

    bool isSpent() const { return m_work > 4'000'000; }

private:
    std::span<const std::optional<std::size_t>> m_widths;
    const std::function<bool(std::size_t, BytesView)>& m_accepts;
    const std::function<bool(std::span<const BytesView>)>& m_found;
    std::vector<BytesView> m_pieces;
    std::size_t m_work = 0; // in bytes looked at
};

} // namespace

const KeyPart& coreOf(const KeyPart& part) {
    const KeyPart* core = &part;
    while (isWrapper(*core) && core->input.size() == 1) core = &core->input.front();
    return *core;
}

std::optional<FieldKind> heldKind(const KeyPart& core) {
    switch (core.kind) {
    case Kind::Column:
    case Kind::ReverseDomain: return FieldKind::Text;
    case Kind::ZeroPad:
    case Kind::Int8:
    case Kind::Int16:
    case Kind::Int32:
    case Kind::Int64: return FieldKind::Number;
    case Kind::Time:
    case Kind::ReverseTime: return FieldKind::Time;
    default: return std::nullopt;
    }
}

std::string heldField(const KeyPart& part) {
    const KeyPart& core = coreOf(part);
    if (!heldKind(core) || (core.kind == Kind::Time && core.number > 1)) return {};
    return core.kind == Kind::Column ? core.value : core.input.front().value;
}

std::optional<std::size_t> offsetPartOf(const KeyRecipe& recipe, std::size_t roundedTime) {
    const KeyPart& time = coreOf(recipe.parts[roundedTime]);
    for (std::size_t part = 0; time.kind == Kind::Time && part < recipe.parts.size(); ++part) {
        const KeyPart& core = coreOf(recipe.parts[part]);
        if (core.kind == Kind::Offset && core.number == time.number && core.input == time.input) return part;
    }
    return std::nullopt;
}

bool dependsOnLostSpelling(const KeyRecipe& recipe, const KeyPart& part) {
    const auto isLost = [&recipe](const KeyPart& input) {
        const auto keepsIt = [&input](const KeyPart& each) { return coreOf(each) == input; };
        return input.kind == Kind::Column && kindOfField(recipe, input.value) != FieldKind::Text &&
               std::ranges::none_of(recipe.parts, keepsIt);
    };
    bool depends = false;
    part.forEach([&](const KeyPart& each) {
        const bool takesText = isWrapper(each) || each.kind == Kind::Md5 || each.kind == Kind::Bucket;
        depends |= takesText && std::ranges::any_of(each.input, isLost);
    });
    return depends;
}

std::optional<PartValue> readPart(const KeyPart& part, BytesView bytes) {
    Bytes inner(bytes);
    const KeyPart* core = &part;
    for (; isWrapper(*core); core = &core->input.front()) {
        if (!undoWrapper(*core, inner)) return std::nullopt;
        if (core->input.size() > 1) break;
    }
    return readCore(*core, std::move(inner));
}

bool forEachCut(BytesView key, std::span<const std::optional<std::size_t>> widths,
                const std::function<bool(std::size_t, BytesView)>& accepts,
                const std::function<bool(std::span<const BytesView>)>& found) {
    Cutter cutter(widths, accepts, found);
    cutter.cut(0, key);
    return !cutter.isSpent();
}

} // namespace rowscope
