#pragma once

#include "widgets/style/role.h"

#include <QFrame>
#include <QTimer>

#include <functional>

class QBoxLayout;
class QLabel;

namespace rowscope {

// A strip across a page that says what happened, and stays until it is closed or replaced.
class Notice : public QFrame {
    Q_OBJECT
public:
    struct Choice {
        QString text;
        std::function<void()> run;
    };

    explicit Notice(QWidget* parent = nullptr);

    // Goes by itself after a moment, unless it offers a choice.
    void confirm(const QString& text, const std::vector<Choice>& choices = {});
    void inform(const QString& text, const std::vector<Choice>& choices = {});
    void warn(const QString& text, const std::vector<Choice>& choices = {});
    // About what the user just tried, so it is withdrawn once they do something else.
    void refuse(const QString& text, const std::vector<Choice>& choices = {});
    void withdrawRefusal();

private:
    void present(Role role, const QString& text, const std::vector<Choice>& choices);

    QLabel* m_text;
    QBoxLayout* m_choices;
    QTimer m_fade;
    bool m_isRefusal = false;
};

} // namespace rowscope
