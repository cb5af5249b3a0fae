#include "app/studio/design/boundaries_dialog.h"

#include "app/studio/core/dialog_job.h"
#include "app/studio/core/studio.h"
#include "widgets/controls.h"
#include "widgets/theme.h"

#include <QComboBox>
#include <QCoreApplication>

namespace rowscope {
namespace {

struct Texts {
    Q_DECLARE_TR_FUNCTIONS(BoundariesDialog)
};

std::vector<Bytes> boundariesOf(const TableName& table, const Worker& worker) {
    std::vector<Bytes> keys;
    for (RegionInfo& region : worker.connection.regions(table, {}, worker.stop)) {
        if (!region.startKey.empty()) keys.push_back(std::move(region.startKey));
    }
    return validatedSplitKeys(std::move(keys));
}

void showTables(const LiveConnection& link, QComboBox& tables, QLabel& state) {
    const QVariant chosen = tables.currentData();
    tables.clear();
    for (const TableSummary& table : link.listing().tables) {
        const QString name = toQt(table.name.text());
        const QString regions = countText(table.regionCount, Texts::tr("region"), Texts::tr("regions"));
        tables.addItem(QString("%1 (%2)").arg(name, regions), name);
    }
    tables.setCurrentIndex(std::max(0, tables.findData(chosen)));
    QString text = tables.count() == 0 ? Texts::tr("It has no tables.") : QString();
    if (link.state() == LiveConnection::State::Listing) text = Texts::tr("Listing its tables…");
    state.setText(link.state() == LiveConnection::State::Failed ? link.failure() : text);
}

} // namespace

void askForBoundaries(QWidget* parent, Studio& studio,
                      const std::function<void(const QString&, const std::vector<Bytes>&)>& loaded) {
    auto* dialog = new FormDialog(parent, Texts::tr("Split points from a table"), Texts::tr("Load"),
                                  Texts::tr("Its region boundaries become the design's split points, and are judged "
                                            "against the design's keys. The table is only read."));
    QComboBox* connections = dialog->addField(Texts::tr("Connection"), new QComboBox);
    QComboBox* tables = dialog->addField(Texts::tr("Table"), new QComboBox);
    QLabel* state = paragraph({}, Role::Muted);
    dialog->addWidget(state);

    // The dialog is modal, so no connection can be removed while it shows.
    const auto link = [&studio, connections]() -> LiveConnection& {
        return *studio.connections().at(connections->currentIndex());
    };
    const auto refresh = [=] { showTables(link(), *tables, *state); };
    for (const std::unique_ptr<LiveConnection>& each : studio.connections()) {
        connections->addItem(dotIcon(each->color()), each->name());
        QObject::connect(each.get(), &LiveConnection::changed, dialog, refresh);
    }
    const auto list = [=] {
        link().list();
        refresh();
    };
    QObject::connect(connections, &QComboBox::activated, dialog, list);
    list();

    dialog->onSubmit([=] {
        const QString name = tables->currentData().toString();
        if (name.isEmpty()) throw Error(ErrorKind::InvalidArgument, Texts::tr("Choose a table.").toStdString());
        runForDialog(
            dialog, link(),
            [table = TableName::parse(name.toStdString())](const Worker& worker) {
                return boundariesOf(table, worker);
            },
            [loaded, name](const std::vector<Bytes>& keys) { loaded(name, keys); });
    });
    dialog->open();
}

} // namespace rowscope
