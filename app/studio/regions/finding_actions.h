#pragma once

#include "app/monitor/finding.h"
#include "app/studio/core/studio.h"
#include "widgets/load/finding_list.h"

namespace rowscope {

// What a table's own Regions page does for its cards. Elsewhere a card names its table, and opens that page.
struct FindingHooks {
    std::function<void(const Finding&)> select;
    std::function<void(const Finding&)> examine; // empty where a scan would add nothing
    QString whyNoExamine;
};

// Whether a button is enabled is settled here, so call it again when the connection changes. `parent` takes the
// dialogs, and must outlive the cards.
std::vector<FindingCard> cardsOf(const std::vector<Finding>& findings, Studio& studio, QWidget& parent,
                                 LiveConnection& link, const FindingHooks& hooks = {});

} // namespace rowscope
