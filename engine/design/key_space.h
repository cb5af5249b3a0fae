#pragma once

#include "engine/design/byte_pattern.h"
#include "engine/design/key_recipe.h"
#include "engine/design/split_plan.h"

namespace rowscope {

struct Sample;

// All the rowkeys that a table can ever have. Parts are taken to be independent of each other, so it may hold keys that
// cannot occur, but never lacks one that can.
class KeySpace {
public:
    // A recipe without parts stands for keys that are one text. Text can hold any bytes, unless the plan states an
    // alphabet or the sample plainly shows one. What the sample disproves is not believed. `sample` and `keys` may be
    // null.
    static KeySpace of(const KeyRecipe& recipe, const SplitPlan& stated, const Sample* sample, const SampleKeys* keys);

    // Whether a region with these boundaries can ever hold a row. Empty ones are the table's ends.
    bool reaches(BytesView start, BytesView end) const;

    // Of the first byte.
    Bytes firstBytes() const { return alphabetOf(m_keys.bytesAfter({})); }
    // Split keys that suit keys whose every next byte is as likely as any other. Fewer, if the keys are too few.
    std::vector<Bytes> evenSplits(std::size_t regions) const;

    // Whole sentences: what it rests on, and what the user stated but the sample disproves. Either may be empty.
    const std::string& basis() const { return m_basis; }
    const std::string& conflict() const { return m_conflict; }

private:
    KeySpace(const BytePattern& keys, std::string basis, std::string conflict)
        : m_keys(keys), m_basis(std::move(basis)), m_conflict(std::move(conflict)) {}

    BytePattern::Matcher m_keys;
    std::string m_basis;
    std::string m_conflict;
};

} // namespace rowscope
