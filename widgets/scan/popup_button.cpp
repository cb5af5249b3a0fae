#include "widgets/scan/popup_button.h"

#include "engine/model/error.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QAction>
#include <QStyleOptionButton>

namespace rowscope {

PopupButton::PopupButton(QWidget* form, const QString& resetText, const std::function<void()>& take)
    : m_popup(withRole(new QFrame(this, Qt::Popup), Role::Popup)), m_error(paragraph({}, Role::Error)), m_take(take) {
    setFocusPolicy(Qt::TabFocus);
    m_popup->setAttribute(Qt::WA_NoMouseReplay); // or a click on the button would close it and open it again
    m_error->hide();
    QPushButton* reset = button(resetText);
    QPushButton* accept = button(tr("Apply"));
    QVBoxLayout* layout = columnOf({form, m_error}, m_popup, {10, 10, 10, 10}, 8);
    layout->addLayout(rowOf({reset, nullptr, accept}));
    layout->setSizeConstraint(QLayout::SetFixedSize);

    QAction* enter = m_popup->addAction(tr("Apply"), this, &PopupButton::apply);
    enter->setShortcuts({Qt::Key_Return, Qt::Key_Enter});
    connect(accept, &QPushButton::clicked, this, &PopupButton::apply);
    connect(reset, &QPushButton::clicked, this, [this] {
        emit resetRequested();
        apply();
    });
    connect(this, &QPushButton::clicked, this, [this, form] {
        emit opening();
        clearError();
        m_popup->move(mapToGlobal(QPoint(width() - m_popup->sizeHint().width(), height() + 2)));
        m_popup->show();
        setAttribute(Qt::WA_UnderMouse, false); // under a popup it is never told that the pointer left
        form->setFocus();
    });
}

QSize PopupButton::sizeHint() const {
    return QPushButton::sizeHint() + QSize(style()->pixelMetric(QStyle::PM_MenuButtonIndicator), 0);
}

void PopupButton::clearError() {
    m_error->hide();
}

void PopupButton::initStyleOption(QStyleOptionButton* option) const {
    QPushButton::initStyleOption(option);
    option->features |= QStyleOptionButton::HasMenu;
}

void PopupButton::apply() {
    try {
        m_take();
    } catch (const Error& error) {
        m_error->setText(messageOf(error));
        m_error->show();
        return;
    }
    m_popup->hide();
    emit applied();
}

} // namespace rowscope
