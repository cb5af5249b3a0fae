#pragma once

#include "app/studio/table/table_tab.h"

#include <QPointer>
#include <QTabWidget>

namespace rowscope {

class StartPage;

// The open tabs: a table each, and the start page, which shows whenever there is no other.
class TableTabs : public QTabWidget {
    Q_OBJECT
public:
    TableTabs(Studio& studio, CommandScope& scope);

    // Null on the start page.
    TableTab* currentTable() const;
    std::vector<TableTab*> tables(const LiveConnection* link = nullptr) const;
    TableTab* find(const LiveConnection* link, const TableName& table) const;
    // Behind the others, and not read yet.
    TableTab* add(LiveConnection& link, const TableName& table, const QJsonObject& state = {});
    TableTab* open(LiveConnection& link, const TableName& table);
    // Shows the start page if there is nothing else, and reads the current tab.
    void start();

    // Runs `proceed` at once if none of the tabs has unsaved changes, and otherwise once the user agrees to lose them.
    void afterAsking(const std::vector<TableTab*>& tabs, const std::function<void()>& proceed);
    void discard(QWidget* tab);

signals:
    void statusChanged();

private:
    StartPage* showStartPage();
    void closeTab(int index);
    void activateCurrent();

    Studio& m_studio;
    QPointer<StartPage> m_startPage;
    bool m_started = false;
};

} // namespace rowscope
