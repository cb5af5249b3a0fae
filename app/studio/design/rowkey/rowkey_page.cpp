#include "app/studio/design/rowkey/rowkey_page.h"

#include "app/studio/design/open_design.h"
#include "widgets/controls.h"
#include "widgets/text.h"

namespace rowscope {

RowkeyPage::RowkeyPage(OpenDesign& design) {
    setRole(this, Role::Page);
    QLabel* recipe = named(label(), tr("Recipe"));
    columnOf({recipe, nullptr}, this, {12, 12, 12, 12});
    const auto follow = [recipe, &design] { recipe->setText(toQt(design.design().layout.key.text())); };
    follow();
    connect(&design, &OpenDesign::designChanged, this, follow);
}

} // namespace rowscope
