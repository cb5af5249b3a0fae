#include "app/studio/regions/region_commands.h"

#include "app/studio/regions/region_dialog.h"
#include "app/tables/shell_text.h"
#include "engine/model/byte_text.h"
#include "widgets/editors/bytes_edit.h"
#include "widgets/frame/text_table.h"
#include "widgets/text.h"

#include <QComboBox>
#include <QCoreApplication>

namespace rowscope {
namespace {

using Plan = RegionDialog::Plan;

struct RegionCommands {
    Q_DECLARE_TR_FUNCTIONS(RegionCommands)

public:
    static QString whyNot(const Subject& subject, Operation operation) {
        const TableSummary* table = subject.table ? subject.link->findTable(*subject.table) : nullptr;
        if (!table) return tr("Open a table first.");
        return firstReason(
            {subject.link->whyNot(operation, table->name), table->enabled ? QString() : tr("The table is disabled.")});
    }

    static void selectRegionOf(const RegionDialog& dialog, BytesEdit& key) {
        try {
            const std::vector<RegionInfo>& regions = dialog.regions();
            const auto next = std::ranges::upper_bound(regions, key.bytes(), {}, &RegionInfo::startKey);
            if (!key.text().isEmpty() && next != regions.begin())
                dialog.list().selectRow(static_cast<int>(next - regions.begin()) - 1);
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): the preview says what is wrong with the key
        }
    }

    static void split(Studio& studio, QWidget& window, const Subject& subject) {
        auto* dialog = new RegionDialog(studio, subject, &window,
                                        tr("Split a region of %1").arg(toQt(subject.table->text())), tr("Split"),
                                        tr("The region becomes two, the second starting at the key. No data is lost."));
        BytesEdit* key = dialog->addField(tr("Split key"), new BytesEdit);
        key->setPlaceholderText(tr("The middle of the region's data"));
        const auto follow = [dialog, key] {
            selectRegionOf(*dialog, *key);
            dialog->preview();
        };
        QObject::connect(key, &QLineEdit::textChanged, dialog, follow);
        QObject::connect(dialog, &RegionDialog::listed, dialog, follow);
        const auto plan = [dialog, key, table = *subject.table] {
            const RegionInfo region = dialog->regions()[dialog->selectedLine()];
            std::optional<Bytes> at;
            if (!key->text().isEmpty()) at = key->bytes();
            if (at == region.startKey) refuse("A region starts at {} already.", quote(*at));
            if (at && (*at < region.startKey || (!region.endKey.empty() && *at >= region.endKey)))
                refuse("{} lies outside the selected region.", quote(*at));
            return Plan{splitCommand(table, region.id, at),
                        [=](const Worker& worker) { worker.connection.split(table, region.id, at, worker.stop); }};
        };
        key->setFocus();
        dialog->start(plan, tr("The region was split."));
    }

    static void merge(Studio& studio, QWidget& window, const Subject& subject) {
        auto* dialog =
            new RegionDialog(studio, subject, &window, tr("Merge regions of %1").arg(toQt(subject.table->text())),
                             tr("Merge"), tr("The selected region and the one after it become one. No data is lost."));
        const auto plan = [dialog, table = *subject.table] {
            if (dialog->regions().size() < 2) refuse("The table has only one region.");
            const std::size_t line = dialog->selectedLine();
            if (line + 1 == dialog->regions().size()) refuse("This is the last region. Select the one before it.");
            const EncodedName first = dialog->regions()[line].id;
            const EncodedName second = dialog->regions()[line + 1].id;
            return Plan{mergeCommand(table, first, second),
                        [=](const Worker& worker) { worker.connection.merge(table, first, second, worker.stop); }};
        };
        dialog->start(plan, tr("The regions were merged."));
    }

    static void move(Studio& studio, QWidget& window, const Subject& subject) {
        auto* dialog =
            new RegionDialog(studio, subject, &window, tr("Move a region of %1").arg(toQt(subject.table->text())),
                             tr("Move"), tr("Its readers and writers wait a moment. A balancer may move it again."));
        QComboBox* server = dialog->addField(tr("To server"), new QComboBox);
        QObject::connect(dialog, &RegionDialog::listed, server, [dialog, server] {
            server->clear();
            for (const ServerInfo& each : dialog->servers()) {
                server->addItem(toQt(each.name) + " · " + countText(each.regionCount, tr("region"), tr("regions")),
                                toQt(each.name));
            }
            if (server->count() > 1 && !dialog->regions().empty() &&
                dialog->regions()[0].server == dialog->servers()[0].name)
                server->setCurrentIndex(1);
        });
        QObject::connect(server, &QComboBox::activated, dialog, &RegionDialog::preview);
        const auto plan = [dialog, server, table = *subject.table] {
            const RegionInfo region = dialog->regions()[dialog->selectedLine()];
            const std::string to = server->currentData().toString().toStdString();
            if (to.empty()) refuse("No server is live.");
            if (to == region.server) refuse("The region is on {} already. Choose another server.", quote(to));
            return Plan{moveCommand(table, region.id, to),
                        [=](const Worker& worker) { worker.connection.move(table, region.id, to, worker.stop); }};
        };
        dialog->start(plan, tr("The region was moved."));
    }

    static void balance(Studio& studio, QWidget& window, const Subject& subject) {
        auto* dialog = new RegionDialog(studio, {subject.link}, &window, tr("Balance regions"), tr("Balance"),
                                        tr("Moves regions of any table, if that evens them out over the servers."));
        dialog->start(
            [] { return Plan{balanceCommand(), [](const Worker& worker) { worker.connection.balance(worker.stop); }}; },
            tr("The balancer has run."));
    }
};

} // namespace

void addRegionCommands(Studio& studio, QWidget& window, CommandScope& scope, const std::function<Subject()>& place,
                       const std::function<Subject()>& table) {
    const auto serve = [&](Command command, Operation operation, auto ask) {
        scope.on(
            command, [&studio, &window, table, ask] { ask(studio, window, table()); },
            [table, operation] { return RegionCommands::whyNot(table(), operation); });
    };
    serve(Command::SplitRegion, Operation::Split, RegionCommands::split);
    serve(Command::MergeRegions, Operation::Merge, RegionCommands::merge);
    serve(Command::MoveRegion, Operation::Move, RegionCommands::move);
    scope.on(
        Command::Balance, [&studio, &window, place] { RegionCommands::balance(studio, window, place()); },
        [place] { return place().link->whyNot(Operation::Balance); });
}

} // namespace rowscope
