#pragma once

#include "app/studio/core/studio_tab.h"

#include <QJsonObject>

namespace rowscope {

class OverviewPage;

// One connection's page. It builds and samples nothing until it is first run, and then samples until it is closed.
class OverviewTab : public StudioTab {
    Q_OBJECT
public:
    // `state` is what state() gave in an earlier run.
    OverviewTab(Studio& studio, LiveConnection& link, QJsonObject state);

    // A cluster's tab then waits for the user to run it.
    void activate() override;
    void run();
    std::vector<const CommandScope*> scopes() const override;
    Subject subject() const override { return {&m_link}; }
    QString title() const override { return tr("Servers and load of %1").arg(m_link.name()); }
    QString status() const override;
    QJsonObject state() const;

private:
    Studio& m_studio;
    LiveConnection& m_link;
    QJsonObject m_savedState;
    CommandScope m_waitingScope;
    OverviewPage* m_page = nullptr;
};

} // namespace rowscope
