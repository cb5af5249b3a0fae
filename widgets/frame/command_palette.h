#pragma once

#include <QIcon>
#include <QLineEdit>
#include <QPointer>

#include <functional>

class QListWidget;

namespace rowscope {

// A search field that drops a list of tables and commands over the window.
class CommandPalette : public QLineEdit {
    Q_OBJECT
public:
    struct Entry {
        QString text;
        QString detail; // a shortcut, a connection, or why it cannot run
        QIcon icon;
        std::function<void()> run; // empty if it cannot
    };

    // `entries` is asked each time the list opens.
    explicit CommandPalette(std::function<std::vector<Entry>()> entries, QWidget* parent = nullptr);

    void open();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void filter();
    void runCurrent();
    void dismiss();

    std::function<std::vector<Entry>()> m_source;
    std::vector<Entry> m_entries;
    QListWidget* m_list = nullptr;
    QPointer<QWidget> m_focusBefore;
};

} // namespace rowscope
