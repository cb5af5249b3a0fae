#pragma once

#include <QFrame>

class QLabel;

namespace rowscope {

// Shown under the grid while changes wait for a commit.
class StagedBar : public QFrame {
    Q_OBJECT
public:
    StagedBar(QAction* review, QAction* discard, QAction* commit, QWidget* parent = nullptr);

    void setCounts(std::size_t puts, std::size_t deletes, std::size_t increments);

private:
    QLabel* m_total;
    QLabel* m_kinds;
};

} // namespace rowscope
