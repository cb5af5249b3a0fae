#pragma once

#include <QKeySequence>
#include <QString>

#include <vector>

namespace rowscope {

enum class Command {
    Separator,
    NewTable,
    NewNamespace,
    NewConnection,
    OpenStore,
    OpenSample,
    Import,
    Export,
    CloseTab,
    Quit,
    Undo,
    Redo,
    Copy,
    CopyKey,
    CopyJson,
    CopyShell,
    Paste,
    Review,
    Discard,
    Commit,
    Palette,
    StartPage,
    DataPage,
    SchemaPage,
    RegionsPage,
    NextTab,
    PreviousTab,
    FocusNavigator,
    CellList,
    SplitKeys,
    Inspector,
    Activity,
    TimesUtc,
    TimesLocal,
    TimesRaw,
    ThemeSystem,
    ThemeLight,
    ThemeDark,
    FindRows,
    FilterRows,
    BuildFilter,
    GoToKey,
    GetKeys,
    Refresh,
    Count,
    Stop,
    Back,
    Forward,
    SaveScan,
    AddRow,
    DuplicateRow,
    AddColumn,
    DeleteFamily,
    DeleteRow,
    DeleteScannedRows,
    EditCell,
    InspectCell,
    FilterByValue,
    SearchForValue,
    Increment,
    SetTimestamp,
    LoadValue,
    SaveValue,
    RevertCell,
    RestoreVersion,
    CompareVersions,
    DeleteVersion,
    DeleteCell,
    ImportHere,
    EditKeyRecipe,
    Flush,
    MinorCompaction,
    MajorCompaction,
    EnableTable,
    DisableTable,
    TruncateTable,
    DropTable,
    BrowseRegion,
    ExamineRegion,
    FlushRegions,
    CompactRegions,
    MajorCompactRegions,
    SplitRegion,
    MergeRegions,
    MoveRegion,
    CopyRegions,
    ExportRegions,
    PauseSampling,
    RunWorkload,
    NewDesign,
    DesignFromTemplate,
    DesignFromTable,
    OpenDesignFile,
    SaveDesign,
    SaveDesignAs,
    RenameDesign,
    DesignRowkey,
    DesignSplits,
    DesignFamilies,
    DesignSizing,
    SampleFromFiles,
    SampleFromTable,
    GenerateSample,
    AddCandidate,
    AddQuery,
    DesignCode,
    TryDesign,
    CreateDesign,
    ConnectionPage,
    AlterNamespace,
    DropNamespace,
    Balance,
    RefreshTables,
    EditConnection,
    AllowWrites,
    ReadOnly,
    Disconnect,
    ForgetConnection,
    ReviewSiteFile,
    About,
};

struct CommandInfo {
    enum class Kind {
        Plain,
        Checkable,
        Choice, // checkable, and one of those between two separators
        GridKey, // its shortcut means something else outside the grid
    };

    Command command = Command::Separator;
    QString text;
    QKeySequence shortcut;
    Kind kind = Kind::Plain;
};

struct MenuInfo {
    QString title;
    std::vector<CommandInfo> commands;
};

// Every command, once, where the menu bar shows it.
std::vector<MenuInfo> menuList();

} // namespace rowscope
