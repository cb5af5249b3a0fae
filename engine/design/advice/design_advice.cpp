#include "engine/design/advice/design_advice.h"

#include "engine/design/advice/table_advice.h"
#include "engine/design/row_meter.h"
#include "engine/design/split_review.h"
#include "engine/model/family_settings.h"

#include <algorithm>

namespace rowscope {
namespace {

// None where the plan gives no split keys, which the Splits page explains.
std::optional<RegionFacts> regionsOf(const Design& design, const Sample* sample, const SampleKeys* keys) {
    if (!keys && design.splits.method == SplitPlan::Method::Automatic) return std::nullopt;
    try {
        const SplitReview review = reviewSplits(design.splits, design.layout.key, sample, keys);
        RegionFacts regions{.count = review.regions.size(),
                            .bytes = design.cluster.dataBytes,
                            .regionsRead = review.regions.size(),
                            .emptyRegions = review.empty,
                            .unreachable = review.unreachable,
                            .whyUnreachable = KeySpace::of(design.layout.key, design.splits, sample, keys).basis()};
        if (!review.fixes.empty()) regions.betterSplits = review.fixes.front().plan;
        return regions;
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::string everWideningFieldOf(const RowLayout& layout, const Sample& sample) {
    if (!layout.qualifier) return {};
    const std::vector<std::string> keyFields = layout.key.fields();
    for (const std::string& name : layout.qualifier->fields()) {
        const SampleField* field = sample.find(name);
        const auto isField = [&](const std::string& other) { return sample.find(other) == field; };
        if (field && field->kind == FieldKind::Time && field->onlyRises && std::ranges::none_of(keyFields, isField))
            return field->name;
    }
    return {};
}

bool expires(const FamilySchema& family) {
    const auto ttl = family.attributes.find("TTL");
    return ttl != family.attributes.end() && parseNumber<int>(ttl->second).value_or(foreverSeconds) != foreverSeconds;
}

} // namespace

std::vector<Advice> adviseOnDesign(const Design& design, const Sample* sample, const SampleKeys* keys,
                                   const RowFacts* rows) {
    TableFacts facts{.isDesign = true, .regions = regionsOf(design, sample, keys), .cluster = design.cluster};
    facts.schema.families = design.allFamilies(sample ? sample->fieldNames() : std::vector<std::string>());
    if (rows) facts.rows = *rows;
    if (sample && !std::ranges::all_of(facts.schema.families, expires))
        facts.everWideningField = everWideningFieldOf(design.layout, *sample);
    return adviceOn(facts);
}

std::vector<Advice> adviseOnDesign(const Design& design, const Sample& sample, const KeyForecast& forecast,
                                   const StopToken& stop) {
    std::optional<RowFacts> rows;
    try {
        if (forecast.keys) rows = RowMeter(sample, design.layout, stop).measure(*forecast.keys, stop).rows;
    } catch (const Error&) {
        throwIfStopped(stop); // or else the layout makes no cells, and the rules about them stay silent
    }
    return adviseOnDesign(design, &sample, forecast.keys.get(), rows ? &*rows : nullptr);
}

} // namespace rowscope
