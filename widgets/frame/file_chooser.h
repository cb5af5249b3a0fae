#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace rowscope {

enum class FileChoice { Open, Save, Folder };

// Returns at once. An Error from `chosen` is shown in a dialog.
void chooseFile(QWidget* parent, FileChoice choice, const QString& title, const QString& suggestedName,
                const std::function<void(const QString&)>& chosen);

} // namespace rowscope
