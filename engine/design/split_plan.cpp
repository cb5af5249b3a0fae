#include "engine/design/split_plan.h"

#include "engine/design/sample_keys.h"
#include "engine/design/split_algorithms.h"
#include "engine/model/byte_text.h"
#include "engine/model/schema.h"

#include <algorithm>
#include <array>

namespace rowscope {
namespace {

using Kind = KeyPart::Kind;
using Method = SplitPlan::Method;

constexpr std::array<std::string_view, 8> methodNames{"auto",  "hex",     "decimal",   "uniform",
                                                      "bytes", "buckets", "quantiles", "listed"};

// The shortest start of `key` that comes after `before`, but with no number or UTF-8 character cut in two.
BytesView separator(BytesView before, BytesView key, const KeyRecipe& recipe) {
    std::size_t size = std::ranges::mismatch(before, key).in2 - key.begin() + 1;
    std::size_t partEnd = 0;
    for (const KeyPart& part : recipe.parts) {
        const std::optional<std::size_t> width = part.width();
        if (!width) break;
        partEnd += *width;
        if (partEnd < size) continue;
        if (part.contains(Kind::Md5)) return key.substr(0, size);
        if (part.kind != Kind::Pad) return key.substr(0, partEnd);
        break;
    }
    while (size < key.size() && (key[size] & 0xC0) == 0x80) ++size;
    return key.substr(0, size);
}

std::vector<Bytes> quantileSplits(std::size_t regions, const SampleKeys& keys) {
    requireRegionCount(regions);
    regions = std::min(regions, keys.rowCount());
    std::vector<Bytes> splits;
    splits.reserve(regions);
    for (std::size_t region = 1; region < regions; ++region)
        splits.emplace_back(splitKeyBefore(keys, region * keys.rowCount() / regions));
    return splits;
}

std::vector<Bytes> bucketSplits(const KeyRecipe& recipe) {
    std::vector<Bytes> starts = bucketPrefixesOf(recipe);
    if (starts.empty())
        refuse("One region per bucket needs a rowkey that starts with bucket, mod or salt. Add one, or change method.");
    starts.erase(starts.begin());
    return starts;
}

} // namespace

std::string_view nameOf(Method method) {
    return methodNames[static_cast<std::size_t>(method)];
}

Method splitMethodNamed(std::string_view name) {
    const auto* found = std::ranges::find(methodNames, upperCase(name), upperCase);
    if (found == methodNames.end())
        refuse("{} is not a split method. Use auto, hex, decimal, uniform, bytes, buckets or quantiles.", quote(name));
    return static_cast<Method>(found - methodNames.begin());
}

BytesView splitKeyBefore(const SampleKeys& keys, std::size_t row) {
    return separator(keys.rowKey(row - 1), keys.rowKey(row), keys.recipe);
}

std::vector<Bytes> bucketPrefixesOf(const KeyRecipe& recipe) {
    Bytes lead;
    for (const KeyPart& part : recipe.parts) {
        if (part.kind != Kind::Literal) {
            std::vector<Bytes> prefixes = part.buckets();
            for (Bytes& prefix : prefixes) prefix.insert(0, lead);
            return prefixes;
        }
        lead += part.value;
    }
    return {};
}

std::vector<Bytes> splitKeysOf(const SplitPlan& plan, const SampleKeys* keys) {
    const SampleKeys none{};
    const SampleKeys& sample = keys ? *keys : none;
    switch (plan.method) {
    case Method::Hex: return hexSplits(plan.regions, plan.first, plan.last);
    case Method::Decimal: return decimalSplits(plan.regions, plan.first, plan.last);
    case Method::Uniform: return uniformSplits(plan.regions, plan.first, plan.last);
    case Method::EvenBytes: return evenByteSplits(plan.regions, plan.first, plan.last);
    case Method::Buckets: return bucketSplits(sample.recipe);
    case Method::Listed: return validatedSplitKeys(plan.keys);
    case Method::Quantiles:
        if (sample.rowCount() == 0) refuse("Sample quantiles need a sample and a rowkey. Add them, or change method.");
        break;
    case Method::Automatic:
        if (!bucketPrefixesOf(sample.recipe).empty()) return bucketSplits(sample.recipe);
        break;
    }
    return quantileSplits(plan.regions, sample);
}

std::vector<Bytes> splitKeysOf(const SplitPlan& plan, const KeyRecipe& recipe) {
    const SampleKeys noRows{.recipe = recipe};
    return splitKeysOf(plan, &noRows);
}

} // namespace rowscope
