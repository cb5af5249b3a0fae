#include "tests/app/transfer/scratch.h"

#include "engine/model/byte_text.h"

#include <fstream>
#include <sstream>

namespace rowscope {

std::filesystem::path Scratch::path(std::string_view name) const {
    return std::filesystem::path(m_folder.path().toStdString()) / name;
}

std::filesystem::path Scratch::write(std::string_view name, BytesView content) const {
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
}

Bytes Scratch::read(std::string_view name) const {
    std::ostringstream content;
    content << std::ifstream(path(name), std::ios::binary).rdbuf();
    return content.str();
}

Connection& Scratch::store(Access access) {
    if (!m_store) m_store = openConnection({path("store")}, access, m_clock);
    return *m_store;
}

std::string Scratch::dump(const TableName& table) {
    std::string text;
    Bytes row;
    store().forEachCell(table, {}, {}, [&](const CellView& cell) {
        if (cell.row != row) text.append(text.empty() ? "" : "\n").append(readableBytes(row = cell.row));
        text += fmt::format(" {}={}", cell.column().text(), readableBytes(cell.value));
    });
    return text;
}

std::string numberedCsv(int rows) {
    std::string text = "id,text\n";
    for (int row = 0; row < rows; ++row) text += fmt::format("{:06},{:-<50}\n", row, row);
    return text;
}

} // namespace rowscope
