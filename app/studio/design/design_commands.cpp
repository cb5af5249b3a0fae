#include "app/studio/design/design_commands.h"

#include "app/studio/core/studio.h"
#include "app/studio/design/code_dialog.h"
#include "app/studio/design/create_dialog.h"
#include "app/studio/design/design_tab.h"
#include "app/studio/design/local_trial.h"
#include "app/studio/design/rowkey/reads_section.h"
#include "app/studio/design/sample_dialogs.h"
#include "app/studio/design/sample_feed.h"
#include "widgets/design/part_defaults.h"
#include "widgets/editors/code_editor.h"
#include "widgets/text.h"

#include <QLineEdit>
#include <QUndoStack>

namespace rowscope {
namespace {

QString needsKey(const OpenDesign& design) {
    if (const QString problem = design.typingProblem(); !problem.isEmpty())
        return DesignTab::tr("%1 Finish the recipe, or take it back with Esc.").arg(problem);
    return design.design().layout.key.fields().empty() ? DesignTab::tr("Put a field into the rowkey first.")
                                                       : QString();
}

QString needsSample(const OpenDesign& design) {
    if (design.sample()) return {};
    return design.feed().state() == SampleFeed::State::NoSource ? DesignTab::tr("Choose a sample first.")
                                                                : DesignTab::tr("The sample has not been read.");
}

void editNameAndNotes(OpenDesign& design, QWidget& parent) {
    auto* dialog = new FormDialog(&parent, DesignTab::tr("Name, table and notes"), DesignTab::tr("Apply"));
    QLineEdit* name = dialog->addField(DesignTab::tr("Name"), new QLineEdit(toQt(design.design().name)));
    QLineEdit* table = dialog->addField(DesignTab::tr("Table"), new QLineEdit(toQt(design.design().table)));
    table->setPlaceholderText(DesignTab::tr("table, or namespace:table. If empty, it is named after the design."));
    CodeEditor* notes = dialog->addField(DesignTab::tr("Notes"), new CodeEditor);
    notes->setContent(design.design().notes);
    notes->setMinimumHeight(notes->heightOfLines(8));
    dialog->onAccept([&design, name, table, notes] {
        const std::string tableName = table->text().trimmed().toStdString();
        if (!tableName.empty()) TableName::parse(tableName);
        design.edit(DesignTab::tr("Change the name and notes"), [&](Design& changed) {
            changed.name = name->text().trimmed().toStdString();
            changed.table = tableName;
            changed.notes = trimmed(notes->content());
        });
    });
    dialog->open();
}

void addCandidate(OpenDesign& design) {
    design.edit(DesignTab::tr("Add a candidate"), [&design](Design& changed) {
        std::vector<KeyRecipe> rivals = rivalsOf(changed.layout.key, *design.sample());
        std::erase_if(rivals,
                      [&](const KeyRecipe& rival) { return std::ranges::count(changed.candidates, rival) > 0; });
        changed.candidates.push_back(rivals.empty() ? changed.layout.key : rivals.front());
    });
    design.studio().commands().run(Command::DesignRowkey);
}

void addHistoryCommands(QUndoStack& history, CommandScope& scope) {
    scope.on(
        Command::Undo, [&history] { history.undo(); },
        [&history] { return history.canUndo() ? QString() : DesignTab::tr("There is nothing to undo."); });
    scope.on(
        Command::Redo, [&history] { history.redo(); },
        [&history] { return history.canRedo() ? QString() : DesignTab::tr("There is nothing to redo."); });
}

} // namespace

void addDesignCommands(DesignTab& tab, ProgressStrip& progress, CommandScope& scope) {
    OpenDesign& design = *tab.design();
    addHistoryCommands(design.history(), scope);
    scope.on(Command::SaveDesign, [&tab] { tab.keeper().save(tab); });
    scope.on(Command::SaveDesignAs, [&tab] { tab.keeper().saveAs(tab); });
    scope.on(Command::RenameDesign, [&] { editNameAndNotes(design, tab); });
    scope.on(Command::SampleFromFiles, [&] { chooseSampleFiles(design, tab); });
    scope.on(Command::SampleFromTable, [&] { chooseSampleTable(design, tab); });
    scope.on(Command::GenerateSample, [&] { editGeneratedSample(design, tab); });
    scope.on(Command::Refresh, [&design] { design.feed().readAgain(); });

    const auto needsBoth = [&design] { return firstReason({needsSample(design), needsKey(design)}); };
    scope.on(Command::AddCandidate, [&design] { addCandidate(design); }, needsBoth);
    scope.on(Command::AddQuery, [&] { editQuery(design, {}, tab); }, needsBoth);
    scope.on(Command::DesignCode, [&] { showCode(design, 0, tab); }, [&design] { return needsKey(design); });
    scope.on(
        Command::CreateDesign, [&] { design.whenForecast([&] { (new CreateDialog(design, &tab))->open(); }); },
        [&design] {
            const bool hasSource = design.feed().state() != SampleFeed::State::NoSource;
            return firstReason({hasSource ? needsSample(design) : QString(), needsKey(design)});
        });
    auto* trial = new LocalTrial(design, progress);
    scope.on(
        Command::TryDesign, [&design, trial] { design.whenForecast([trial] { trial->start(); }); },
        [needsBoth, trial] { return firstReason({needsBoth(), trial->whyNot()}); });
    scope.on(Command::Stop, [&design, trial] {
        design.feed().stop();
        trial->stop();
    });
}

} // namespace rowscope
