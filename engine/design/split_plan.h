#pragma once

#include "engine/model/bytes.h"

#include <vector>

namespace rowscope {

struct KeyRecipe;
struct SampleKeys;

struct SplitPlan {
    enum class Method {
        Automatic, // Buckets where the key starts with a bucket, and else Quantiles
        Hex,
        Decimal,
        Uniform,
        EvenBytes,
        Buckets,
        Quantiles,
        Listed, // by hand, from a file or from a table
    };

    Method method = Method::Automatic;
    std::size_t regions = 8; // Buckets and Listed have their own count
    Bytes first; // EvenBytes needs both; Hex, Decimal and Uniform have defaults
    Bytes last;
    std::vector<Bytes> keys; // of Listed
    Bytes alphabet; // all the bytes that the key's text can hold; empty if the user has not said
    std::size_t keyLength = 0; // in bytes, if the user has said that every key has one length

    bool operator==(const SplitPlan&) const = default;
};

// "auto", "hex", "decimal", "uniform", "bytes", "buckets", "quantiles", "listed": in design files and commands.
std::string_view nameOf(SplitPlan::Method method);
SplitPlan::Method splitMethodNamed(std::string_view name); // throws

// Sorted, and each once. `keys` may be null. Throws where the method lacks what it needs or HBase would refuse, except
// that Automatic without keys gives none.
std::vector<Bytes> splitKeysOf(const SplitPlan& plan, const SampleKeys* keys);
// Without a sample, a recipe is still enough for one region per bucket.
std::vector<Bytes> splitKeysOf(const SplitPlan& plan, const KeyRecipe& recipe);

// A short key at which to split so that `row`, which is not the first, starts a region.
BytesView splitKeyBefore(const SampleKeys& keys, std::size_t row);

// What the keys of each bucket start with, in order. Empty unless the first part that is no literal is a bucket.
std::vector<Bytes> bucketPrefixesOf(const KeyRecipe& recipe);

} // namespace rowscope
