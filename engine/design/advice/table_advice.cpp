#include "engine/design/advice/table_advice.h"

#include "engine/design/advice/table_rules.h"

#include <array>

namespace rowscope {

std::span<const Rule<TableFacts>> tableRules() {
    static constexpr auto all = std::to_array<Rule<TableFacts>>({
        {"many-families", rules::manyFamilies},
        {"uneven-families", rules::unevenFamilies},
        {"long-family-name", rules::longFamilyName},
        {"long-qualifiers", rules::longQualifiers},
        {"long-rowkeys", rules::longKeys},
        {"many-versions", rules::manyVersions},
        {"min-versions-without-ttl", rules::minVersionsWithoutTtl},
        {"min-versions-not-below", rules::minVersionsNotBelow},
        {"large-cells", rules::largeCells},
        {"wide-rows", rules::wideRows},
        {"one-region", rules::oneRegion},
        {"large-regions", rules::largeRegions},
        {"small-regions", rules::smallRegions},
        {"regions-over-memory", rules::regionsOverMemory},
        {"mismatched-splits", rules::mismatchedSplits},
    });
    return all;
}

} // namespace rowscope
