#pragma once

#include <QPushButton>

#include <functional>

class QLabel;

namespace rowscope {

// A button that drops a small form. Not a menu, which would take Tab and Enter for itself.
class PopupButton : public QPushButton {
    Q_OBJECT
public:
    // `take` reads the form on Apply or Enter. If it throws Error, the popup stays open with the reason.
    PopupButton(QWidget* form, const QString& resetText, const std::function<void()>& take);

    QSize sizeHint() const override;
    void clearError();

signals:
    void opening();
    void resetRequested(); // the form is then applied
    void applied();

protected:
    void initStyleOption(QStyleOptionButton* option) const override;

private:
    void apply();

    QWidget* m_popup;
    QLabel* m_error;
    std::function<void()> m_take;
};

} // namespace rowscope
