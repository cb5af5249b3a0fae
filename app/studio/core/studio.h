#pragma once

#include "app/studio/core/commands.h"
#include "app/studio/core/live_connection.h"

namespace rowscope {

// What a command on a connection, a namespace or a table acts on.
struct Subject {
    LiveConnection* link = nullptr;
    std::string space; // empty for a whole connection
    std::optional<TableName> table;
};

// What all parts of the window share. It outlives them.
class Studio : public QObject {
    Q_OBJECT
public:
    explicit Studio(const std::filesystem::path& workspaceFolder, Clock& clock = systemClock());

    Workspace& workspace() { return m_workspace; }
    Clock& clock() const { return m_clock; }
    Commands& commands() { return m_commands; }

    const std::vector<std::unique_ptr<LiveConnection>>& connections() const { return m_connections; }
    LiveConnection* findConnection(std::string_view target) const;
    // Takes a target or a saved name. A new target is saved, as `name` or under its folder's.
    LiveConnection& connectionFor(std::string_view targetOrName, std::string name = {});
    // Lists its tables, and reports why if it cannot be opened.
    void open(LiveConnection& link);
    // Its tabs must be closed first. The store's files stay.
    void forget(LiveConnection& link);

    TimeStyle timeStyle() const { return m_timeStyle; }
    void setTimeStyle(TimeStyle style);

    // Newest first.
    std::vector<TableAddress> recentTables() const;
    void setRecent(const TableAddress& table, bool isRecent);

    // A failure to remember is reported, and stops nothing.
    void remember(const std::string& setting, const QJsonValue& value);

signals:
    void connectionsChanged();
    void timeStyleChanged();
    void recentTablesChanged();
    void openRequested(rowscope::LiveConnection* link, const rowscope::TableName& table);
    void failed(const QString& message); // of something that has no page of its own

private:
    Workspace m_workspace;
    Clock& m_clock;
    Commands m_commands;
    std::vector<std::unique_ptr<LiveConnection>> m_connections;
    TimeStyle m_timeStyle;
};

} // namespace rowscope
