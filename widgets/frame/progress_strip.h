#pragma once

#include <QFrame>
#include <QTimer>

class QLabel;
class QProgressBar;

namespace rowscope {

// Shows a job's progress with a Stop button, once the job has lasted long enough to notice.
class ProgressStrip : public QFrame {
    Q_OBJECT
public:
    explicit ProgressStrip(QWidget* parent = nullptr);

    void start(const QString& title);
    void setTitle(const QString& title);
    // With no total, it shows the count.
    void setProgress(std::uint64_t done, std::uint64_t total);
    void finish();

signals:
    void stopRequested();

private:
    QLabel* m_title;
    QProgressBar* m_bar;
    QLabel* m_amount;
    QTimer m_delay;
};

} // namespace rowscope
