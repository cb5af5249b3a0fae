#include "app/studio/frame/connection_commands.h"

#include "app/studio/frame/table_tabs.h"
#include "app/studio/table/maintenance.h"
#include "app/studio/transfer/import_dialog.h"
#include "widgets/frame/file_chooser.h"
#include "widgets/frame/notice.h"

namespace rowscope {
namespace {

QString whyNot(const TableTabs& tabs, const Subject& subject, Operation operation) {
    if (!subject.table) return TableTabs::tr("Open a table first.");
    const TableSummary* summary = subject.link->findTable(*subject.table);
    TableTab* tab = tabs.find(subject.link, *subject.table);
    return firstReason({subject.link->whyNot(operation),
                        summary && !summary->enabled ? TableTabs::tr("The table is disabled.") : QString(),
                        tab ? tab->table().whyBusy() : QString()});
}

void openImport(TableTabs& tabs, const Subject& subject) {
    auto* dialog = new ImportDialog(subject, &tabs);
    QObject::connect(dialog, &ImportDialog::imported, &tabs,
                     [&tabs, link = subject.link](const TableName& table, const QString& summary) {
                         tabs.open(*link, table)->table().notice().inform(summary);
                     });
    dialog->open();
}

void toggleReadOnly(Studio& studio, const TableTabs& tabs, LiveConnection& link) {
    SavedConnection saved = link.saved();
    saved.access = saved.access == Access::ReadOnly ? Access::ReadWrite : Access::ReadOnly;
    studio.workspace().saveConnection(saved);
    link.setAccess(saved.access);
    if (link.state() == LiveConnection::State::Closed) return;
    for (TableTab* tab : tabs.tables(&link)) link.announceChange(tab->table().name());
}

} // namespace

void addConnectionCommands(Studio& studio, TableTabs& tabs, CommandScope& scope,
                           const std::function<Subject()>& subject) {
    scope.on(Command::OpenStore, [&studio, &tabs] {
        chooseFile(&tabs, FileChoice::Folder, TableTabs::tr("Open a store's folder, or an empty one"), {},
                   [&studio](const QString& folder) { studio.open(studio.connectionFor(folder.toStdString())); });
    });
    scope.on(
        Command::Import, [&tabs, subject] { openImport(tabs, subject()); },
        [subject] { return subject().link->whyNot(Operation::WriteCells); });
    scope.on(Command::RefreshTables, [&studio, subject] { studio.open(*subject().link); });
    scope.on(
        Command::ReadOnly, [&studio, &tabs, subject] { toggleReadOnly(studio, tabs, *subject().link); }, {},
        [subject] { return subject().link->saved().access == Access::ReadOnly; });
    scope.on(
        Command::Disconnect, [subject] { subject().link->release(); },
        [subject] {
            return subject().link->state() == LiveConnection::State::Closed ? TableTabs::tr("It is not connected.")
                                                                            : QString();
        });
    scope.on(
        Command::ForgetConnection,
        [&studio, &tabs, subject] {
            LiveConnection* link = subject().link;
            tabs.afterAsking(tabs.tables(link), [&studio, &tabs, link] {
                for (TableTab* tab : tabs.tables(link)) tabs.discard(tab);
                studio.forget(*link);
            });
        },
        [&studio, subject] {
            return subject().link == studio.connections().front().get()
                       ? TableTabs::tr("The default store is always listed.")
                       : QString();
        });
}

void addTableCommands(TableTabs& tabs, CommandScope& scope, const std::function<Subject()>& subject) {
    const auto tab = [&tabs, subject] {
        const Subject chosen = subject();
        return tabs.open(*chosen.link, *chosen.table);
    };
    const auto hasTable = [subject] { return subject().table ? QString() : TableTabs::tr("Open a table first."); };
    const auto can = [&tabs, subject](Operation operation) {
        return [&tabs, subject, operation] { return whyNot(tabs, subject(), operation); };
    };
    scope.on(Command::DataPage, [tab] { tab()->showPage(TableTab::Page::Data); }, hasTable);
    scope.on(Command::SchemaPage, [tab] { tab()->showPage(TableTab::Page::Schema); }, hasTable);
    scope.on(Command::Flush, [tab] { flushTable(tab()->table()); }, can(Operation::Flush));
    scope.on(
        Command::MinorCompaction, [tab, &tabs] { compactTable(tab()->table(), CompactionKind::Minor, tabs); },
        can(Operation::Compact));
    scope.on(
        Command::MajorCompaction, [tab, &tabs] { compactTable(tab()->table(), CompactionKind::Major, tabs); },
        can(Operation::Compact));
}

} // namespace rowscope
