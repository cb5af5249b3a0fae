#pragma once

#include "app/studio/core/open_table.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;
class QStackedWidget;

namespace rowscope {

class CodeEditor;
class StatePanel;
class TableForm;

// A table's families and attributes, with the pending change as an alter command.
class SchemaPage : public QWidget {
    Q_OBJECT
public:
    explicit SchemaPage(OpenTable& table);

    bool hasUnsavedChanges() const;
    void confirmAndApply();

private:
    void follow();
    void fill();
    void showPending();
    void readSizes();
    SchemaChange pendingChange() const; // throws
    QStringList lossesOf(const SchemaChange& change) const;

    void apply(const SchemaChange& change);

    OpenTable& m_table;
    TableSchema m_base; // what the form was filled from
    Job m_sizes;
    QStackedWidget* m_stack;
    StatePanel* m_state;
    QLabel* m_summary;
    QBoxLayout* m_formLayout = nullptr;
    TableForm* m_form = nullptr;
    QWidget* m_pending;
    CodeEditor* m_commands;
    QLabel* m_problem;
    QPushButton* m_apply;
};

} // namespace rowscope
