#include "app/studio/design/design_tab.h"

#include "app/studio/core/studio.h"
#include "app/studio/design/design_pages.h"
#include "widgets/controls.h"
#include "widgets/frame/notice.h"
#include "widgets/text.h"

#include <QStackedWidget>
#include <QTabBar>
#include <QUndoStack>

namespace rowscope {

DesignTab::DesignTab(Studio& studio, Design design)
    : m_studio(studio), m_first(std::move(design)), m_notice(new Notice(this)) {
    m_scope.showError = [this](const QString& message) { m_notice->refuse(message); };
}

DesignTab::~DesignTab() {
    // The pages point at the design, which would otherwise go first.
    delete m_stack;
}

void DesignTab::activate() {
    if (m_design) return;
    m_design = std::make_unique<OpenDesign>(m_studio, std::move(m_first), *m_notice);
    QUndoStack& history = m_design->history();
    m_scope.on(
        Command::Undo, [&history] { history.undo(); },
        [&history] { return history.canUndo() ? QString() : tr("There is nothing to undo."); });
    m_scope.on(
        Command::Redo, [&history] { history.redo(); },
        [&history] { return history.canRedo() ? QString() : tr("There is nothing to redo."); });
    const auto follow = [this] {
        m_studio.commands().refresh();
        emit statusChanged();
    };
    connect(&history, &QUndoStack::indexChanged, this, follow);
    connect(m_design.get(), &OpenDesign::forecastChanged, this, follow);
    connect(m_design.get(), &OpenDesign::splitsPageRequested, this,
            [this] { m_studio.commands().run(Command::DesignSplits); });
    build();
    showPage(0);
}

QString DesignTab::title() const {
    const std::string& name = (m_design ? m_design->design() : m_first).name;
    return name.empty() ? tr("New design") : toQt(name);
}

QString DesignTab::status() const {
    return m_design ? m_design->status() : QString();
}

void DesignTab::build() {
    m_titles = named(withRole(new QTabBar, Role::Pages), tr("Pages"));
    for (const DesignPage& page : designPages()) {
        const int index = m_titles->addTab(page.title);
        m_scope.on(page.command, [this, index] { showPage(index); });
    }
    auto* header = withRole(new QFrame, Role::Bar);
    rowOf({m_titles, nullptr}, header, {12, 0, 12, 0});
    m_stack = new QStackedWidget;
    columnOf({header, m_stack, m_notice}, this)->setStretch(1, 1);
    connect(m_titles, &QTabBar::currentChanged, this, &DesignTab::showPage);
}

void DesignTab::showPage(int index) {
    QWidget*& page = m_pages[index];
    if (!page) m_stack->addWidget(page = designPages()[index].make(*m_design));
    const QSignalBlocker quiet(m_titles);
    m_titles->setCurrentIndex(index);
    m_stack->setCurrentWidget(page);
    setFocusProxy(page);
}

} // namespace rowscope
