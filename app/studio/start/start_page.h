#pragma once

#include "app/studio/core/studio.h"

#include <QFrame>

class QBoxLayout;

namespace rowscope {

class Notice;
class ProgressStrip;

// The ways in, and the recent tables.
class StartPage : public QFrame {
    Q_OBJECT
public:
    explicit StartPage(Studio& studio);

    // Builds the sample store if it is not there yet, and opens its first table.
    void openSample();
    bool isBuildingSample() const { return m_sample && m_sample->isRunning(); }

private:
    void showRecent();

    Studio& m_studio;
    QBoxLayout* m_recent;
    Notice* m_notice;
    ProgressStrip* m_progress;
    std::unique_ptr<Job> m_sample;
};

} // namespace rowscope
