#pragma once

#include "connectors/open/open_connection.h"
#include "tests/support/manual_clock.h"

#include <QTemporaryDir>

namespace rowscope {

// A temporary folder with room for files and a local store.
class Scratch {
public:
    std::filesystem::path path(std::string_view name) const;
    std::filesystem::path write(std::string_view name, BytesView content) const;
    Bytes read(std::string_view name) const;

    // Opened by the first call.
    Connection& store(Access access = Access::ReadWrite);
    // A line for each row, such as "k1 d:a=1 d:b=2".
    std::string dump(const TableName& table);

private:
    QTemporaryDir m_folder;
    ManualClock m_clock;
    std::unique_ptr<Connection> m_store;
};

// A header of "id,text", then that many rows of some 60 bytes.
std::string numberedCsv(int rows);

} // namespace rowscope
