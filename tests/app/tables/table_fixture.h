#pragma once

#include "app/tables/page_reader.h"
#include "connectors/open/open_connection.h"
#include "tests/support/manual_clock.h"

#include <QTemporaryDir>

namespace rowscope {

// A table with the families f and g, each keeping three versions, in a store of its own.
struct TableFixture {
    QTemporaryDir folder;
    ManualClock clock;
    std::unique_ptr<Connection> connection = openConnection({folder.path().toStdString()}, Access::ReadWrite, clock);
    TableName name = TableName::parse("t");

    TableFixture() {
        connection->createTable({name, {{"f", {{"VERSIONS", "3"}}}, {"g", {{"VERSIONS", "3"}}}}}, {"m"}, {});
    }

    void write(const Bytes& row, const std::vector<Change>& changes) const {
        connection->mutate(name, {row, changes}, {}, {});
    }

    Line line(const Bytes& row) const {
        const LinePage page = readPage(*connection, name, ScanRequest::ofRow(row), Layout::Rows, {}, {}, {});
        return page.lines.empty() ? Line{row} : page.lines.front();
    }

    // The cell as a user would have it in view now.
    CellRef seen(const Bytes& row, const Column& column) const {
        for (const ShownCell& cell : line(row).cells) {
            if (cell.column == column) return {row, column, cell.fingerprint};
        }
        return {row, column};
    }

    // Such as "f:a=1 g:b=2".
    std::string text(const Bytes& row) const {
        std::string all;
        for (const ShownCell& cell : line(row).cells)
            all.append(all.empty() ? "" : " ").append(cell.column.text() + '=' + readableBytes(cell.preview));
        return all;
    }
};

} // namespace rowscope
