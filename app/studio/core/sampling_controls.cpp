#include "app/studio/core/sampling_controls.h"

#include "app/studio/core/load_monitor.h"
#include "widgets/controls.h"

namespace rowscope {

void addSamplingCommands(LoadMonitor& monitor, CommandScope& scope) {
    scope.on(
        Command::PauseSampling, [&monitor] { monitor.setPaused(!monitor.isPaused()); }, {},
        [&monitor] { return monitor.isPaused(); });
    scope.on(Command::Refresh, [&monitor] { monitor.sampleNow(); });
}

QPushButton* newPauseButton(LoadMonitor& monitor, const Commands& commands) {
    QPushButton* pause = actionButton(commands.action(Command::PauseSampling), {});
    const auto name = [&monitor, pause] {
        pause->setText(monitor.isPaused() ? LoadMonitor::tr("Resume") : LoadMonitor::tr("Pause"));
    };
    QObject::connect(&monitor, &LoadMonitor::stateChanged, pause, name);
    name();
    return pause;
}

SamplingHalt haltOf(LoadMonitor& monitor, const QString& connectionName) {
    const auto sample = [&monitor] { monitor.sampleNow(); };
    if (monitor.isPaused()) {
        return {LoadMonitor::tr("Sampling is paused"),
                LoadMonitor::tr("The time until you resume will be a gap in the history."),
                {{LoadMonitor::tr("Resume"), sample}}};
    }
    if (monitor.failure().isEmpty()) return {};
    return {LoadMonitor::tr("Cannot read the load of %1").arg(connectionName),
            monitor.failure(),
            {{LoadMonitor::tr("Retry"), sample}}};
}

} // namespace rowscope
