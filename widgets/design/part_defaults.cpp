#include "widgets/design/part_defaults.h"

#include <algorithm>

namespace rowscope {
namespace {

using Kind = KeyPart::Kind;

constexpr std::int64_t usualBuckets = 8;
constexpr std::int64_t hourMillis = 3'600'000;

bool isWholeNumber(const SampleField& field) {
    return field.kind == FieldKind::Number && field.isWhole;
}

// It could say what a record is of, as a meter, a host or an order does.
bool identifies(const SampleField& field) {
    return field.cardinality > 1 && field.name != lineField && (field.kind == FieldKind::Text || isWholeNumber(field));
}

bool suits(Kind kind, const SampleField& field) {
    switch (kind) {
    case Kind::Time:
    case Kind::Offset:
    case Kind::ReverseTime: return field.kind == FieldKind::Time && !field.isOrigin;
    case Kind::ZeroPad:
    case Kind::Int8:
    case Kind::Int16:
    case Kind::Int32:
    case Kind::Int64: return isWholeNumber(field);
    case Kind::Mod: return isWholeNumber(field) || field.kind == FieldKind::Time;
    case Kind::ReverseDomain:
        return field.kind == FieldKind::Text && !field.values.empty() && field.values.front().find('.') != Bytes::npos;
    default: return identifies(field);
    }
}

const SampleField& bestField(Kind kind, const Sample& sample, const KeyRecipe& key) {
    std::vector<std::string> held;
    std::vector<std::string> hashed;
    for (const KeyPart& part : key.parts)
        std::ranges::copy(part.fields(), std::back_inserter(part.buckets().empty() ? held : hashed));
    // A bucket is of a field that the key holds, or readers could not work it out. Any other part brings a new one.
    const bool isBucket = kind == Kind::Bucket || kind == Kind::Mod;
    return *std::ranges::max_element(sample.fields, {}, [&](const SampleField& field) {
        return std::tuple(suits(kind, field), (std::ranges::count(held, field.name) > 0) == isBucket,
                          std::ranges::count(hashed, field.name) > 0, field.emptyRecords == 0, !field.isOrigin);
    });
}

bool readsTime(const KeyPart& part) {
    return part.contains(Kind::Time) || part.contains(Kind::ReverseTime) || part.contains(Kind::Offset);
}

KeyRecipe ledBy(KeyPart first, KeyRecipe rest) {
    rest.parts.insert(rest.parts.begin(), std::move(first));
    return rest;
}

} // namespace

KeyPart partForField(const SampleField& field) {
    return field.kind == FieldKind::Time ? KeyPart::call(Kind::Time, field.name) : KeyPart::column(field.name);
}

KeyPart partOfKind(Kind kind, const Sample& sample, const KeyRecipe& key) {
    if (kind == Kind::Literal) return KeyPart::literal("#");
    if (kind == Kind::Salt) return {kind, {}, usualBuckets};
    const SampleField& field = bestField(kind, sample, key);
    if (kind == Kind::Column) return KeyPart::column(field.name);
    constexpr std::size_t digitsInInt32 = 9;
    KeyPart part = KeyPart::call(kind == Kind::Int32 && field.longest > digitsInInt32 ? Kind::Int64 : kind, field.name);
    if (kind == Kind::Mod) part.input = {partForField(field)};
    if (kind == Kind::Hex) part.input = {KeyPart::call(Kind::Md5, field.name, 4)};
    part.number = usualNumber(kind, part.input, &sample);
    return part;
}

std::int64_t usualNumber(Kind kind, const std::vector<KeyPart>& input, const Sample* sample) {
    if (kind == Kind::Bucket || kind == Kind::Mod || kind == Kind::Salt) return usualBuckets;
    if (kind == Kind::Offset) return hourMillis;
    if (kind != Kind::Pad && kind != Kind::ZeroPad) return 0;
    std::size_t width = 0;
    for (const KeyPart& part : input) {
        const SampleField* field = sample && !part.fields().empty() ? sample->find(part.fields().front()) : nullptr;
        width += part.width().value_or(field ? field->longest : 16);
    }
    return std::clamp<std::int64_t>(width, 1, 1024);
}

KeyRecipe firstKey(const Sample& sample) {
    KeyRecipe key;
    if (identifies(bestField(Kind::Pad, sample, key))) key.parts.push_back(partOfKind(Kind::Pad, sample, key));
    if (suits(Kind::Time, bestField(Kind::Time, sample, key)))
        key.parts.push_back(partOfKind(Kind::ReverseTime, sample, key));
    if (key.parts.empty()) key = KeyRecipe::ofColumn(sample.fields.front().name);
    return ledBy(KeyPart::call(Kind::Bucket, key.fields().front(), usualBuckets), key);
}

std::vector<KeyRecipe> rivalsOf(const KeyRecipe& key, const Sample& sample) {
    KeyRecipe plain = key;
    std::erase_if(plain.parts, [](const KeyPart& part) { return !part.buckets().empty(); });
    if (plain.fields().empty()) return {};
    std::vector<KeyRecipe> rivals;
    const auto offer = [&](const KeyRecipe& rival) {
        if (rival != key && std::ranges::count(rivals, rival) == 0) rivals.push_back(rival);
    };
    KeyRecipe timeless = plain;
    std::erase_if(timeless.parts, readsTime);
    const SampleField& time = bestField(Kind::Time, sample, {});
    if (time.kind == FieldKind::Time) offer(ledBy(partForField(time), timeless));
    offer(plain);
    const std::string hashed = (timeless.fields().empty() ? plain : timeless).fields().front();
    offer(ledBy(KeyPart::call(Kind::Bucket, hashed, usualBuckets), plain));
    offer(ledBy(KeyPart::call(Kind::Md5, hashed, 4), plain));
    offer(ledBy(partOfKind(Kind::Salt, sample, plain), plain));
    return rivals;
}

} // namespace rowscope
