#pragma once

#include "app/studio/core/studio.h"

class QWidget;

namespace rowscope {

class FormDialog;

// Creates and drops namespaces and tables, and enables, disables and truncates tables.
class SchemaCommands : public QObject {
    Q_OBJECT
public:
    // `place` gives the connection or namespace to act on, and `table` the table.
    SchemaCommands(Studio& studio, QWidget& window, CommandScope& scope, std::function<Subject()> place,
                   std::function<Subject()> table);

signals:
    void tableDropped(rowscope::LiveConnection* link, const rowscope::TableName& table);

private:
    QString whyNoChange() const;
    QString whyNoNamespace() const;
    QString whyNoTable(std::optional<bool> mustBeEnabled = {}) const;
    FormDialog* dialogFor(const Subject& subject, const QString& title, const QString& acceptText,
                          const QString& explanation = {});
    void newTable();
    void newNamespace();
    void alterNamespace();
    void dropNamespace();
    void enableTable();
    void disableTable();
    void truncateTable();
    void dropTable();

    Studio& m_studio;
    QWidget& m_window;
    std::function<Subject()> m_place;
    std::function<Subject()> m_table;
};

} // namespace rowscope
