#pragma once

#include "app/studio/core/studio.h"
#include "app/tables/stored_values.h"

namespace rowscope {

class Notice;
class ProgressStrip;
class WideColumns;

// What the pages of one table's tab share: the schema, the column types, the rowkey recipe, and one long task at a
// time.
class OpenTable : public QObject {
    Q_OBJECT
public:
    OpenTable(Studio& studio, LiveConnection& link, TableName name, Notice& notice, ProgressStrip& progress);

    Studio& studio() const { return m_studio; }
    LiveConnection& link() const { return m_link; }
    const TableName& name() const { return m_name; }
    TableAddress address() const { return {m_link.saved().target.text(), m_name}; }
    Notice& notice() const { return m_notice; }
    Job::Failed reportFailure() const;

    // None until it has been read.
    const std::optional<TableSchema>& schema() const { return m_schema; }
    std::vector<Bytes> familyNames() const;
    bool isDisabled() const;
    // Empty if its connection can do that to this table.
    QString whyNot(Operation operation) const { return m_link.whyNot(operation, m_name); }
    // Reads the schema, the column types and the recipe again, and has the pages read what they show.
    void reload();

    // The user's choice, or else that of the field which a wide column holds.
    StoredValues storedValues() const;
    ValueType typeOf(const Column& column) const;
    void setType(const Column& column, ValueType type);
    // The qualifier of a wide column, decoded. None for any other.
    std::optional<QString> decodedQualifier(const Column& column) const;
    const std::optional<KeyRecipe>& keyRecipe() const { return m_recipe; }
    // Throws, and changes nothing, if the workspace refuses.
    void setKeyRecipe(const std::optional<KeyRecipe>& recipe);

    // Shows progress with a Stop button. A failure goes to the notice.
    template <typename Work, typename Done>
    void startTask(const QString& title, Work work, Done done, Job::Failed failed = {}) {
        beginTask(title);
        m_task.start(std::move(work), std::move(done), failed ? std::move(failed) : reportFailure());
        m_studio.commands().refresh();
    }
    void stopTask() { m_task.stop(); }
    // Empty while no task runs.
    QString whyBusy() const;
    // Also if the table is disabled.
    QString whyNoTask() const;

signals:
    void reloading();
    void schemaRead();
    void schemaFailed(const QString& message);
    void looksChanged(); // a column's type, or how times are shown
    void keyRecipeChanged();

private:
    void readWorkspace();
    void beginTask(const QString& title);

    Studio& m_studio;
    LiveConnection& m_link;
    TableName m_name;
    Notice& m_notice;
    ProgressStrip& m_progress;
    std::optional<TableSchema> m_schema;
    bool m_schemaWasCutOff = false; // so it is read again once the cluster answers
    ColumnTypes m_types;
    std::optional<KeyRecipe> m_recipe;
    std::shared_ptr<const WideColumns> m_wide; // null unless rows are wide
    Job m_describe;
    Job m_task;
    QString m_taskTitle;
};

} // namespace rowscope
