#include "engine/catalog/catalog_database.h"

#include "engine/model/error.h"
#include "engine/storage/encoding.h"

#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

namespace rowscope {
namespace {

constexpr std::int64_t applicationId = 0x52'53'43'50; // "RSCP"
constexpr std::uint32_t catalogVersion = 1;

constexpr const char* format = R"(
CREATE TABLE store (first_log_segment INTEGER NOT NULL, last_flushed_sequence INTEGER NOT NULL);
INSERT INTO store VALUES (0, 0);

CREATE TABLE namespaces (name TEXT PRIMARY KEY, properties BLOB NOT NULL);
INSERT INTO namespaces VALUES ('default', x''), ('hbase', x'');

CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    namespace TEXT NOT NULL REFERENCES namespaces,
    name TEXT NOT NULL,
    enabled INTEGER NOT NULL,
    attributes BLOB NOT NULL,
    UNIQUE (namespace, name));

CREATE TABLE families (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    name BLOB NOT NULL,
    attributes BLOB NOT NULL,
    UNIQUE (table_id, name));

CREATE TABLE regions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    start_key BLOB NOT NULL,
    end_key BLOB NOT NULL,
    server TEXT NOT NULL,
    flushed_sequence INTEGER NOT NULL,
    UNIQUE (table_id, start_key));

CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    byte_size INTEGER NOT NULL,
    cell_count INTEGER NOT NULL,
    first_row BLOB NOT NULL,
    last_row BLOB NOT NULL,
    oldest INTEGER NOT NULL,
    newest INTEGER NOT NULL,
    oldest_put INTEGER NOT NULL,
    last_sequence INTEGER NOT NULL,
    written_at INTEGER NOT NULL,
    from_major_compaction INTEGER NOT NULL);

CREATE TABLE region_files (
    region_id INTEGER NOT NULL REFERENCES regions ON DELETE CASCADE,
    file_id INTEGER NOT NULL REFERENCES files,
    family_id INTEGER NOT NULL REFERENCES families ON DELETE CASCADE,
    PRIMARY KEY (region_id, file_id)) WITHOUT ROWID;
CREATE INDEX region_files_by_file ON region_files (file_id);
CREATE INDEX region_files_by_family ON region_files (family_id);
)";

} // namespace

CatalogDatabase::CatalogDatabase(Path path, bool mayCreate) : m_path(std::move(path)) {
    translatingErrors([&] {
        m_database.emplace(m_path.string(), SQLite::OPEN_READWRITE | (mayCreate ? SQLite::OPEN_CREATE : 0));
        m_database->exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
        checkOrCreateFormat(mayCreate);
    });
}

void CatalogDatabase::transaction(const std::function<void()>& work) {
    translatingErrors([&] {
        SQLite::Transaction open(*m_database);
        work();
        open.commit();
    });
}

void CatalogDatabase::checkOrCreateFormat(bool mayCreate) {
    if (number("SELECT count(*) FROM sqlite_master") == 0) {
        if (!mayCreate) failDamaged(m_path.string(), "it is empty, though the store holds data");
        m_database->exec("PRAGMA journal_mode = WAL");
        transaction([this] {
            m_database->exec(format);
            m_database->exec(
                fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", applicationId, catalogVersion));
        });
    }
    if (number("PRAGMA application_id") != applicationId)
        refuse("{} is not the catalog of a Rowscope store. Choose another folder.", m_path.string());
    requireKnownVersion(m_path.string(), number("PRAGMA user_version"), catalogVersion);
}

void CatalogDatabase::translatingErrors(const std::function<void()>& work) const {
    try {
        work();
    } catch (const SQLite::Exception& failure) {
        const int code = failure.getErrorCode();
        if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) failDamaged(m_path.string(), failure.what());
        if (code == SQLITE_BUSY)
            fail(ErrorKind::InUse, "{} is open in another program. Close it there, then try again.", m_path.string());
        fail(ErrorKind::Io, "Cannot use {}: {}.", m_path.string(), failure.what());
    }
}

SQLite::Statement& CatalogDatabase::prepared(const char* sql) {
    SQLite::Statement& statement = m_statements.try_emplace(sql, *m_database, sql).first->second;
    statement.tryReset();
    return statement;
}

void CatalogDatabase::bind(SQLite::Statement& statement, int index, Blob blob) {
    // A null pointer would bind NULL rather than no bytes.
    const void* bytes = blob.bytes.empty() ? "" : std::to_address(blob.bytes.begin());
    statement.bind(index, bytes, static_cast<int>(blob.bytes.size()));
}

} // namespace rowscope
