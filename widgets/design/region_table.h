#pragma once

#include "engine/design/cluster_plan.h"
#include "engine/design/split_review.h"
#include "engine/model/time_text.h"
#include "widgets/frame/text_table.h"

namespace rowscope {

// A line for each region of a table that is being designed, with its share of the sample and its projected size.
class RegionTable : public TextTable {
    Q_OBJECT
public:
    enum Column { Number, Start, End, Decoded, Server, Rows, Size, Share };

    explicit RegionTable(QWidget* parent = nullptr);

    // For the reviews that follow.
    void setRecipe(KeyRecipe recipe, TimeStyle style);
    void setReview(std::shared_ptr<const SplitReview> review, const ClusterPlan& cluster);

    // Of the selected regions. The first region has none.
    std::vector<Bytes> selectedStartKeys() const;
    // Selects nothing if no region starts there.
    void selectStartKey(BytesView key);

private:
    class Regions;

    Regions* m_regions;
};

QString shortKey(BytesView key);
QString startText(const SplitReview& review, std::size_t region);
QString endText(const SplitReview& review, std::size_t region);
QString shareText(const SplitReview& review, std::size_t region); // "44%", or why it has none

} // namespace rowscope
