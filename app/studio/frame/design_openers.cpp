#include "app/studio/frame/design_openers.h"

#include "app/studio/design/design_tab.h"
#include "app/studio/design/sample_feed.h"
#include "app/studio/design/template_chooser.h"
#include "app/studio/frame/open_tabs.h"
#include "app/workspace/design_file.h"
#include "widgets/frame/file_chooser.h"
#include "widgets/text.h"

#include <QFileInfo>

namespace rowscope {
namespace {

void openDesignOf(Studio& studio, OpenTabs& tabs, const Subject& subject, const TableSchema& schema) {
    const TableName& table = schema.name;
    const TableAddress address{subject.link->saved().target.text(), table};
    Design design{.table = table.text()};
    design.sample.origin = TableSource{subject.link->saved().name, table};
    design.name = designNameFor(design.sample);
    design.layout.key = studio.workspace().keyRecipe(address).value_or(KeyRecipe::ofColumn("rowkey"));
    design.families = schema.families;
    design.layout.family = schema.families.front().name;
    if (const TableSummary* summary = subject.link->findTable(table); summary && summary->regionCount > 1)
        design.splits.regions = summary->regionCount;
    tabs.open(design)->design()->startFromTable();
}

void designFromTable(Studio& studio, OpenTabs& tabs, const Subject& subject) {
    auto* job = new Job(*subject.link, Job::Length::Short, &tabs);
    QObject::connect(job, &Job::ended, job, &QObject::deleteLater);
    job->start(
        [table = *subject.table](const Worker& worker) { return worker.connection.describe(table, worker.stop); },
        [&studio, &tabs, subject](const TableSchema& schema) { openDesignOf(studio, tabs, subject, schema); },
        [&studio](const Error& error) { emit studio.failed(messageOf(error)); });
}

} // namespace

void addDesignOpeners(Studio& studio, OpenTabs& tabs, CommandScope& scope, const std::function<Subject()>& subject) {
    using enum Command;
    scope.on(NewDesign, [&tabs] { tabs.open(Design()); });
    scope.on(DesignFromTemplate,
             [&tabs] { chooseTemplate(tabs, [&tabs](const DesignTemplate& chosen) { tabs.openTemplate(chosen); }); });
    scope.on(
        DesignFromTable, [&studio, &tabs, subject] { designFromTable(studio, tabs, subject()); },
        [subject] { return subject().table ? QString() : OpenTabs::tr("Open a table first."); });
    scope.on(OpenDesignFile, [&studio, &tabs] {
        chooseFile(&tabs, FileChoice::Open, OpenTabs::tr("Open a design"), {},
                   [&studio, &tabs](const QString& file) { openDesignFile(studio, tabs, file); });
    });
    for (const Command command : {SaveDesign, SaveDesignAs, RenameDesign, DesignRowkey, DesignSplits, DesignFamilies,
                                  DesignSizing, SampleFromFiles, SampleFromTable, GenerateSample, AddCandidate,
                                  AddQuery, DesignCode, TryDesign, CreateDesign})
        scope.on(command, {}, [] { return OpenTabs::tr("Open a design first."); });
}

void openDesignFile(Studio& studio, OpenTabs& tabs, const QString& file) {
    const QString path = QFileInfo(file).absoluteFilePath();
    const std::vector<ShelvedDesign> shelved = studio.designs().all();
    if (const auto known = std::ranges::find(shelved, path, &ShelvedDesign::file); known != shelved.end()) {
        tabs.open(*known);
        return;
    }
    tabs.open(ShelvedDesign{ShelvedDesign::newId(), toQt(readDesignFile(path.toStdString()).name), path});
}

} // namespace rowscope
