#pragma once

#include "engine/design/cluster_plan.h"
#include "engine/design/field_query.h"
#include "engine/design/row_layout.h"
#include "engine/design/sample_source.h"
#include "engine/design/split_plan.h"
#include "engine/model/schema.h"

#include <span>

namespace rowscope {

struct NamedQuery {
    std::string name; // may be empty
    FieldQuery query;

    std::string title() const { return name.empty() ? query.text() : name; }
    bool operator==(const NamedQuery&) const = default;
};

// A table before it exists. docs/design-format.md describes its file.
struct Design {
    std::string name;
    std::string notes; // such as a template's trade-off
    std::string table; // "namespace:table"; may be empty
    SampleSource sample;
    RowLayout layout;
    std::vector<KeyRecipe> candidates; // other keys, to compare with
    std::vector<NamedQuery> queries;
    std::vector<FamilySchema> families; // settings; a family that only the layout names has HBase's defaults
    SplitPlan splits;
    ClusterPlan cluster;

    // Those of `families`, and those that the layout stores these fields in, by name. Never empty.
    std::vector<FamilySchema> allFamilies(std::span<const std::string> fieldNames) const;
    bool operator==(const Design&) const = default;
};

} // namespace rowscope
