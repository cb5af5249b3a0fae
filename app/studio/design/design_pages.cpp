#include "app/studio/design/design_pages.h"

#include "app/studio/design/families_page.h"
#include "app/studio/design/open_design.h"
#include "app/studio/design/rowkey/rowkey_page.h"
#include "app/studio/design/sizing_page.h"
#include "app/studio/design/splits_page.h"

namespace rowscope {
namespace {

template <typename Page>
QWidget* make(OpenDesign& design) {
    return new Page(design);
}

} // namespace

std::vector<DesignPage> designPages() {
    return {
        {OpenDesign::tr("Rowkey"), Command::DesignRowkey, make<RowkeyPage>},
        {OpenDesign::tr("Splits"), Command::DesignSplits, make<SplitsPage>},
        {OpenDesign::tr("Families"), Command::DesignFamilies, make<FamiliesPage>},
        {OpenDesign::tr("Sizing"), Command::DesignSizing, make<SizingPage>},
    };
}

} // namespace rowscope
