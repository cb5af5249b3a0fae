#include "app/workspace/workspace.h"

#include "app/workspace/scan_json.h"
#include "engine/model/byte_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QStandardPaths>

#include <SQLiteCpp/SQLiteCpp.h>

namespace rowscope {
namespace {

constexpr int formatVersion = 1;
constexpr int busyMillis = 5000;

constexpr const char* createTables = R"(
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS connections (name TEXT PRIMARY KEY, target TEXT NOT NULL, read_only INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS column_types (target TEXT, table_name TEXT, family TEXT, qualifier TEXT,
        type TEXT NOT NULL, PRIMARY KEY (target, table_name, family, qualifier));
    CREATE TABLE IF NOT EXISTS saved_scans (target TEXT, table_name TEXT, name TEXT, request TEXT NOT NULL,
        PRIMARY KEY (target, table_name, name));
    CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    PRAGMA user_version = 1;
    COMMIT;
)";

using Rows = std::vector<std::vector<std::string>>;

Rows query(SQLite::Database& database, const char* sql, std::initializer_list<std::string> parameters = {}) {
    try {
        SQLite::Statement statement(database, sql);
        int index = 0;
        for (const std::string& parameter : parameters) statement.bind(++index, parameter);
        Rows rows;
        while (statement.executeStep()) {
            auto& row = rows.emplace_back();
            for (int i = 0; i < statement.getColumnCount(); ++i) row.push_back(statement.getColumn(i).getString());
        }
        return rows;
    } catch (const SQLite::Exception& error) {
        fail(ErrorKind::Io, "The workspace {} failed: {}.", database.getFilename(), error.what());
    }
}

// QJsonDocument holds no bare value, so each is stored in a list of one.
std::string serialised(const QJsonValue& value) {
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).toStdString();
}

QJsonValue parsed(const std::string& text) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(text)).array().at(0);
}

} // namespace

std::filesystem::path Workspace::defaultFolder() {
    const QString chosen = qEnvironmentVariable("ROWSCOPE_HOME");
    const QString standard = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/rowscope";
    return std::filesystem::weakly_canonical(
        std::filesystem::absolute((chosen.isEmpty() ? standard : chosen).toStdU16String()));
}

Workspace::Workspace(std::filesystem::path folder) : m_folder(std::move(folder)) {
    const std::string file = (m_folder / "workspace.sqlite").string();
    int version = 0;
    try {
        if (std::filesystem::create_directories(m_folder))
            std::filesystem::permissions(m_folder, std::filesystem::perms::owner_all);
        m_database = std::make_unique<SQLite::Database>(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busyMillis);
        version = m_database->execAndGet("PRAGMA user_version").getInt();
        // The window writes here from its own thread, so a commit must not wait for the disk.
        if (version <= formatVersion) m_database->exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
        if (version == 0) m_database->exec(createTables);
    } catch (const std::exception& error) {
        fail(ErrorKind::Io, "Cannot open the workspace {}: {}.", file, error.what());
    }
    if (version > formatVersion) {
        fail(ErrorKind::Unsupported,
             "The workspace {} has format {}, and this Rowscope reads up to {}. Upgrade Rowscope.", file, version,
             formatVersion);
    }
}

Workspace::~Workspace() = default;

std::vector<SavedConnection> Workspace::connections() const {
    std::vector<SavedConnection> all{{std::string(defaultConnectionName), {m_folder / "store"}}};
    for (const auto& row : query(*m_database, "SELECT name, target, read_only FROM connections ORDER BY rowid")) {
        SavedConnection& connection =
            row[0] == defaultConnectionName ? all.front() : all.emplace_back(row[0], Target{row[1]});
        connection.access = row[2] == "1" ? Access::ReadOnly : Access::ReadWrite;
    }
    return all;
}

void Workspace::saveConnection(const SavedConnection& connection) {
    query(*m_database,
          "INSERT INTO connections VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET target = ?2, read_only = ?3",
          {connection.name, connection.target.text(), connection.access == Access::ReadOnly ? "1" : "0"});
}

void Workspace::forgetConnection(const std::string& name) {
    query(*m_database, "DELETE FROM connections WHERE name = ?", {name});
}

SavedConnection Workspace::resolve(std::string_view text) const {
    const std::vector<SavedConnection> all = connections();
    if (text.empty()) return all.front();
    const std::optional<Target> target = Target::parse(text);
    for (const SavedConnection& saved : all) {
        if (target ? saved.target.text() == target->text() : saved.name == text) return saved;
    }
    if (target) return {{}, *target};
    fail(ErrorKind::NotFound, "No saved connection is named {}. For a store in a folder, give its path: ./{}",
         quote(text), text);
}

ColumnTypes Workspace::columnTypes(const TableAddress& table) const {
    ColumnTypes types;
    for (const auto& row :
         query(*m_database, "SELECT family, qualifier, type FROM column_types WHERE target = ? AND table_name = ?",
               {table.target, table.table.text()})) {
        types[{unescapeBytes(row[0]), unescapeBytes(row[1])}] = valueTypeNamed(row[2]).value_or(ValueType::Untyped);
    }
    return types;
}

void Workspace::setColumnType(const TableAddress& table, const Column& column, ValueType type) {
    query(*m_database, "REPLACE INTO column_types VALUES (?, ?, ?, ?, ?)",
          {table.target, table.table.text(), escapeBytes(column.family), escapeBytes(column.qualifier),
           std::string(nameOf(type))});
}

std::map<std::string, ScanRequest> Workspace::savedScans(const TableAddress& table) const {
    std::map<std::string, ScanRequest> scans;
    for (const auto& row :
         query(*m_database, "SELECT name, request FROM saved_scans WHERE target = ? AND table_name = ?",
               {table.target, table.table.text()})) {
        scans[row[0]] = scanRequestFrom(parsed(row[1]).toObject());
    }
    return scans;
}

void Workspace::saveScan(const TableAddress& table, const std::string& name, const ScanRequest& request) {
    query(*m_database, "REPLACE INTO saved_scans VALUES (?, ?, ?, ?)",
          {table.target, table.table.text(), name, serialised(toJson(request))});
}

void Workspace::forgetScan(const TableAddress& table, const std::string& name) {
    query(*m_database, "DELETE FROM saved_scans WHERE target = ? AND table_name = ? AND name = ?",
          {table.target, table.table.text(), name});
}

QJsonValue Workspace::setting(const std::string& name) const {
    const Rows rows = query(*m_database, "SELECT value FROM settings WHERE name = ?", {name});
    return rows.empty() ? QJsonValue(QJsonValue::Undefined) : parsed(rows[0][0]);
}

void Workspace::setSetting(const std::string& name, const QJsonValue& value) {
    query(*m_database, "REPLACE INTO settings VALUES (?, ?)", {name, serialised(value)});
}

} // namespace rowscope
