#pragma once

#include "widgets/frame/notice.h"

namespace rowscope {

// Fills a page that is empty, loading or failed.
class StatePanel : public QFrame {
    Q_OBJECT
public:
    explicit StatePanel(QWidget* parent = nullptr);

    void present(const QString& title, const QString& detail = {}, const std::vector<Notice::Choice>& choices = {});

private:
    QLabel* m_title;
    QLabel* m_detail;
    QBoxLayout* m_choices;
};

} // namespace rowscope
