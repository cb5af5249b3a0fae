#pragma once

#include "app/studio/core/commands.h"
#include "app/studio/design/open_design.h"

#include <QWidget>

class QStackedWidget;
class QTabBar;

namespace rowscope {

// One design: its pages, and the buttons above them. It builds and reads nothing until it comes into view.
class DesignTab : public QWidget {
    Q_OBJECT
public:
    DesignTab(Studio& studio, Design design);
    ~DesignTab() override;

    void activate();
    OpenDesign& design() const { return *m_design; } // once it is activated
    const CommandScope& scope() const { return m_scope; }
    QString title() const;
    QString status() const;

signals:
    void statusChanged();

private:
    void build();
    void showPage(int index);

    Studio& m_studio;
    Design m_first;
    Notice* m_notice;
    std::unique_ptr<OpenDesign> m_design;
    CommandScope m_scope;
    QTabBar* m_titles = nullptr;
    QStackedWidget* m_stack = nullptr;
    std::map<int, QWidget*> m_pages; // those that have been shown
};

} // namespace rowscope
