#pragma once

#include "app/studio/data/scan_commands.h"

#include <QWidget>

class QStackedWidget;

namespace rowscope {

class Inspector;
class Notice;
class SearchCommands;
class StagedBar;
class StatePanel;

// Browses and edits a table's cells. It reads nothing until the table is first loaded.
class DataPage : public QWidget {
    Q_OBJECT
public:
    explicit DataPage(OpenTable& table);
    ~DataPage() override;

    const CommandScope& scope() const { return m_scope; }
    ScanCommands& scans() { return *m_scans; }
    // Counts a value that is still being typed.
    bool hasUnsavedChanges();
    QString status() const;

signals:
    void statusChanged();

private:
    void addCommands();
    void wireGrid();
    bool finishEditing();
    void showState();
    QString missingKeys() const;
    void goOn();
    void showEmptyState();
    void showColumnMenu(int column, const QPoint& globalPosition);

    OpenTable& m_table;
    CommandScope m_scope;
    EditSession m_edits;
    LineModel m_model;
    CellGrid* m_grid;
    DataContext m_context;
    ScanBar* m_bar = nullptr;
    std::unique_ptr<ScanCommands> m_scans;
    std::unique_ptr<SearchCommands> m_search;
    Inspector* m_inspector;
    QStackedWidget* m_stack;
    StatePanel* m_state;
    Notice* m_feedNotice;
    StagedBar* m_stagedBar = nullptr;
    QTimer m_slowRead;
};

} // namespace rowscope
