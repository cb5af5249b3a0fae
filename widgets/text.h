#pragma once

#include "engine/model/bytes.h"

#include <QString>

namespace rowscope {

QString toQt(std::string_view utf8);
QString readable(BytesView bytes);
QString messageOf(std::string_view message); // without the command line's options
inline QString messageOf(const std::exception& error) {
    return messageOf(error.what());
}

QString countText(std::uint64_t count); // "41,352"
QString countText(std::uint64_t count, const QString& one, const QString& many); // "1 row", "2 rows"
QString sizeText(std::uint64_t bytes); // "8 bytes", "1.2 MB"

// Qt reads markup in tool tips and & in menus, tabs and buttons. These keep stored text as text.
QString plainToolTip(const QString& text);
QString withoutMnemonics(QString text);

} // namespace rowscope
