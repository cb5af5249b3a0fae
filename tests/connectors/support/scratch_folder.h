#pragma once

#include <QTemporaryDir>

#include <filesystem>

namespace rowscope {

// An empty folder that goes away with all that is put in it.
class ScratchFolder {
public:
    ScratchFolder() {
        if (!m_folder.isValid()) qFatal("Cannot make a temporary folder: %s", qPrintable(m_folder.errorString()));
    }

    std::filesystem::path operator/(std::string_view name) const {
        return std::filesystem::path(m_folder.path().toStdString()) / name;
    }

private:
    QTemporaryDir m_folder;
};

} // namespace rowscope
