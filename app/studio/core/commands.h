#pragma once

#include "app/studio/core/command_list.h"

#include <QObject>

#include <functional>
#include <map>

class QAction;
class QMenu;
class QMenuBar;

namespace rowscope {

// What one part of the window does for the commands that it serves.
struct CommandScope {
    struct Handler {
        std::function<void()> run; // may throw Error
        std::function<QString()> whyNot; // empty if it can run
        std::function<bool()> isChecked;
    };

    std::map<Command, Handler> handlers;
    std::function<bool()> prepare; // before any handler; false calls it off
    std::function<void(const QString&)> showError;

    void on(Command command, std::function<void()> run, std::function<QString()> whyNot = {},
            std::function<bool()> isChecked = {}) {
        handlers[command] = {std::move(run), std::move(whyNot), std::move(isChecked)};
    }
};

// For slots, which nothing may escape.
void reportingErrors(const CommandScope& scope, const std::function<void()>& call);

// The first of the reasons that is not empty.
QString firstReason(std::initializer_list<QString> reasons);

// One QAction for each command, served by the first scope that has a handler for it.
class Commands : public QObject {
    Q_OBJECT
public:
    Commands();

    void setScopes(std::function<std::vector<const CommandScope*>()> scopes);
    // Call when something that a handler's whyNot or isChecked reads has changed.
    void refresh();

    QAction* action(Command command) const { return m_actions.at(command); }
    void run(Command command);
    // Empty if it can run.
    QString whyNot(Command command) const;
    std::vector<Command> all() const;
    QList<QAction*> gridKeys() const { return m_gridKeys; }

    void fill(QMenuBar& bar) const;
    // The menu deletes itself once closed.
    QMenu* popUp(QWidget* parent, const QPoint& globalPosition, std::initializer_list<Command> commands);
    void addTo(QMenu& menu, Command command) const;

private:
    const CommandScope* scopeFor(Command command) const;

    std::map<Command, QAction*> m_actions;
    QList<QAction*> m_gridKeys;
    std::function<std::vector<const CommandScope*>()> m_scopes;
};

} // namespace rowscope
