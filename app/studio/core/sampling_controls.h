#pragma once

#include "app/studio/core/commands.h"
#include "widgets/frame/notice.h"

class QPushButton;

// What every page that watches a connection offers for its sampling.
namespace rowscope {

class LoadMonitor;

// Pause and Refresh.
void addSamplingCommands(LoadMonitor& monitor, CommandScope& scope);
QPushButton* newPauseButton(LoadMonitor& monitor, const Commands& commands);

// Why no new figures come. The title is empty while they do.
struct SamplingHalt {
    QString title;
    QString detail;
    std::vector<Notice::Choice> choices;
};

SamplingHalt haltOf(LoadMonitor& monitor, const QString& connectionName);

} // namespace rowscope
