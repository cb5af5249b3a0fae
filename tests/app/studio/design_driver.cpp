#include "tests/app/studio/design_driver.h"

#include "app/studio/design/design_tab.h"
#include "app/studio/frame/open_tabs.h"

namespace rowscope {

void DesignDriver::open(const Design& design, Command page) const {
    window().findChild<OpenTabs*>()->open(design);
    run(page);
}

OpenDesign& DesignDriver::opened() const {
    const DesignTab* tab = window().findChild<OpenTabs*>()->currentDesign();
    if (!tab) throw std::runtime_error("no design is showing");
    return tab->design();
}

Design meterDesign(std::string_view recipe) {
    using Kind = GeneratedField::Kind;
    Design design{.name = "readings"};
    design.sample.origin = GeneratedSource{
        {
            {.name = "meter", .kind = Kind::Sequence, .count = 100, .pattern = "M-{:6}"},
            {.name = "time", .kind = Kind::RisingTime, .first = 1'773'446'400'000, .step = 1'800'000, .repeat = 100},
            {.name = "kwh", .kind = Kind::Uniform, .count = 500},
        },
        4800};
    if (!recipe.empty()) design.layout.key = KeyRecipe::parse(recipe);
    return design;
}

} // namespace rowscope
