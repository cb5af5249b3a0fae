#pragma once

#include <QApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QTimer>

namespace rowscope {

// The longest time for which the UI thread could not have answered a click.
class StallMeter {
public:
    StallMeter() {
        m_beat.setTimerType(Qt::PreciseTimer);
        m_beat.callOnTimeout([this] {
            m_longest = std::max(m_longest, static_cast<double>(m_sinceBeat.nsecsElapsed()) / 1e6);
            m_sinceBeat.start();
        });
        m_sinceBeat.start();
        m_beat.start(1);
    }

    double longestMillis() const { return m_longest; }

private:
    QTimer m_beat;
    QElapsedTimer m_sinceBeat;
    double m_longest = 0;
};

// Now, or with "VmHWM:" the most there has been.
inline double residentMegabytes(const char* field = "VmRSS:") {
    QFile status("/proc/self/status");
    status.open(QFile::ReadOnly);
    const QByteArray text = status.readAll();
    return text.mid(text.indexOf(field)).simplified().split(' ').at(1).toDouble() / 1024;
}

inline void waitUntil(const std::function<bool()>& holds) {
    while (!holds()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

} // namespace rowscope
