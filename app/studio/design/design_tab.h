#pragma once

#include "app/studio/core/studio_tab.h"
#include "app/studio/design/design_keeper.h"
#include "app/studio/design/open_design.h"

class QStackedWidget;
class QTabBar;

namespace rowscope {

struct DesignTemplate;

// One design: its pages, and the buttons above them. It builds and reads nothing until it comes into view.
class DesignTab : public StudioTab {
    Q_OBJECT
public:
    // Without `design`, it is loaded from the entry.
    DesignTab(Studio& studio, const ShelvedDesign& entry, std::optional<Design> design, int page);
    ~DesignTab() override;

    void activate() override;
    // Null until it is activated, and while it cannot be loaded.
    OpenDesign* design() const { return m_design.get(); }
    DesignKeeper& keeper() { return m_keeper; }
    const CommandScope& scope() const { return m_scope; }
    std::vector<const CommandScope*> scopes() const override { return {&m_scope}; }
    int page() const { return m_page; }
    QString title() const override;
    QString status() const override;

signals:
    void templateChosen(const rowscope::DesignTemplate& chosen);

private:
    void build();
    QWidget* newHeader();
    void showPage(int index);

    Studio& m_studio;
    DesignKeeper m_keeper;
    std::optional<Design> m_first;
    int m_page;
    Notice* m_notice;
    std::unique_ptr<OpenDesign> m_design;
    CommandScope m_scope;
    QTabBar* m_titles = nullptr;
    QStackedWidget* m_stack = nullptr;
    std::map<int, QWidget*> m_pages; // those that have been shown
};

} // namespace rowscope
