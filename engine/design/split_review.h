#pragma once

#include "engine/design/key_space.h"

#include <memory>

namespace rowscope {

struct SplitFix {
    std::string name; // "Use hex splits"
    SplitPlan plan;
};

// How well some split keys suit a table's rowkeys.
struct SplitReview {
    enum class Verdict {
        Unknown, // nothing is known of the rowkeys
        Good,
        Uneven,
        Empty, // some regions are, in the sample
        Unreachable,
    };

    struct Region {
        std::uint64_t rows = 0; // of the sample
        std::uint64_t records = 0; // that those rows keep, which are more than the rows if they are wide
        bool isReachable = true;
    };

    std::shared_ptr<const KeySpace> space;
    std::vector<Bytes> splitKeys;
    std::vector<Region> regions;
    std::uint64_t rows = 0;
    std::uint64_t records = 0;
    std::size_t unreachable = 0;
    std::size_t empty = 0; // in the sample, although a key can reach them

    Verdict verdict = Verdict::Unknown;
    std::string headline; // "5 regions can never hold a row"
    std::string detail; // whole sentences, with what the claim rests on
    std::vector<SplitFix> fixes; // best first; each leaves no region unreachable

    // Empty at the table's ends.
    BytesView startOf(std::size_t region) const { return region == 0 ? BytesView() : splitKeys[region - 1]; }
    BytesView endOf(std::size_t region) const { return region < splitKeys.size() ? splitKeys[region] : BytesView(); }
};

// Throws where splitKeysOf does. The recipe may have no parts; `sample` and `keys` may be null.
SplitReview reviewSplits(const SplitPlan& plan, const KeyRecipe& recipe, const Sample* sample, const SampleKeys* keys);

} // namespace rowscope
