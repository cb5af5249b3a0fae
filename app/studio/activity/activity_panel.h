#pragma once

#include "app/studio/core/studio.h"

#include <QDockWidget>

class QBoxLayout;
class QLabel;
class QMainWindow;
class QPushButton;

namespace rowscope {

class ProgressStrip;
class TextTable;

// The jobs that are running, and the changes that have been made.
class ActivityPanel : public QDockWidget {
    Q_OBJECT
public:
    explicit ActivityPanel(Studio& studio);

private:
    void showJobs();
    void showCount();
    void copy() const;

    Studio& m_studio;
    QLabel* m_count;
    QPushButton* m_copy;
    QBoxLayout* m_jobLayout;
    TextTable* m_changes;
    std::map<const Job*, ProgressStrip*> m_strips;
};

// Serves the command that shows the panel, which is built only then, and names the running jobs in the status bar.
void addActivity(Studio& studio, QMainWindow& window, CommandScope& scope);

} // namespace rowscope
