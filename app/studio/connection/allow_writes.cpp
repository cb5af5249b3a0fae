#include "app/studio/connection/allow_writes.h"

#include "widgets/frame/form_dialog.h"
#include "widgets/text.h"

#include <QCheckBox>

namespace rowscope {

void allowWrites(Studio& studio, LiveConnection& link, QWidget& parent) {
    if (!link.isCluster()) {
        studio.setAccess(link, Access::ReadWrite, Lasting::ForGood);
        return;
    }
    auto* dialog = new FormDialog(
        &parent, Studio::tr("Allow writes on %1?").arg(link.name()), Studio::tr("Allow writes"),
        Studio::tr("Commits, imports, schema changes and region work will reach the cluster at %1, until you quit "
                   "Rowscope.")
            .arg(toQt(link.saved().target.text()).replace(',', ", ")));
    auto* forGood = new QCheckBox(Studio::tr("For good: in later runs too, and on the command line"));
    forGood->setChecked(link.access() == Access::ReadWrite); // which is all that is left to allow
    dialog->addWidget(forGood);
    dialog->onAccept([&studio, &link, forGood] {
        studio.setAccess(link, Access::ReadWrite, forGood->isChecked() ? Lasting::ForGood : Lasting::ThisRun);
    });
    dialog->open();
}

void toggleReadOnly(Studio& studio, LiveConnection& link, QWidget& parent) {
    if (link.access() == Access::ReadOnly)
        allowWrites(studio, link, parent);
    else
        studio.setAccess(link, Access::ReadOnly, Lasting::ForGood);
}

QString accessText(const LiveConnection& link) {
    if (link.access() == Access::ReadOnly) return Studio::tr("read-only");
    if (!link.isCluster()) return {};
    return link.saved().access == Access::ReadWrite ? Studio::tr("writable") : Studio::tr("writable this run");
}

} // namespace rowscope
