#include "app/studio/design/design_tab.h"

#include "app/studio/core/studio.h"
#include "app/studio/design/code_dialog.h"
#include "app/studio/design/design_commands.h"
#include "app/studio/design/design_pages.h"
#include "app/studio/design/template_chooser.h"
#include "widgets/controls.h"
#include "widgets/frame/progress_strip.h"
#include "widgets/frame/state_panel.h"
#include "widgets/text.h"

#include <QDialog>
#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>
#include <QUndoStack>

namespace rowscope {

DesignTab::DesignTab(Studio& studio, const ShelvedDesign& entry, std::optional<Design> design, int page)
    : m_studio(studio), m_keeper(studio, entry), m_first(std::move(design)), m_page(page), m_notice(new Notice(this)) {
    m_scope.showError = [this](const QString& message) { m_notice->refuse(message); };
    columnOf({}, this);
}

DesignTab::~DesignTab() {
    // Pages, dialogs and jobs point at the design, which would otherwise go first.
    delete m_stack;
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
}

void DesignTab::activate() {
    if (m_design) return;
    clearLayout(*layout());
    try {
        m_design = std::make_unique<OpenDesign>(m_studio, m_first ? std::move(*m_first) : m_keeper.load(), *m_notice);
    } catch (const Error& error) {
        auto* failure = new StatePanel;
        failure->present(tr("Cannot open the design"), messageOf(error), {{tr("Retry"), [this] { activate(); }}});
        layout()->addWidget(failure);
        return;
    }
    m_keeper.follow(*m_design);
    build();
    const auto follow = [this] {
        m_studio.commands().refresh();
        emit statusChanged();
    };
    connect(&m_design->history(), &QUndoStack::indexChanged, this, follow);
    connect(m_design.get(), &OpenDesign::forecastChanged, this, follow);
    connect(&m_keeper, &DesignKeeper::changed, this, follow);
    connect(m_design.get(), &OpenDesign::splitsPageRequested, this,
            [this] { m_studio.commands().run(Command::DesignSplits); });
    showPage(std::clamp(m_page, 0, m_titles->count() - 1));
    follow();
}

QString DesignTab::title() const {
    ShelvedDesign shown = m_keeper.entry();
    if (m_design) shown.name = toQt(m_design->design().name);
    shown.isModified = m_keeper.isModified();
    return shown.title();
}

QString DesignTab::status() const {
    return m_design ? m_design->status() : QString();
}

void DesignTab::build() {
    auto* progress = new ProgressStrip;
    addDesignCommands(*this, *progress, m_scope);
    m_stack = new QStackedWidget;
    QVBoxLayout* parts = columnOf({newHeader(), m_stack, progress, m_notice});
    parts->setStretch(1, 1);
    static_cast<QBoxLayout*>(layout())->addLayout(parts);
}

QWidget* DesignTab::newHeader() {
    m_titles = named(withRole(new QTabBar, Role::Pages), tr("Pages"));
    for (const DesignPage& page : designPages()) {
        const int index = m_titles->addTab(page.title);
        m_scope.on(page.command, [this, index] { showPage(index); });
    }
    connect(m_titles, &QTabBar::currentChanged, this, &DesignTab::showPage);

    const Commands& commands = m_studio.commands();
    QPushButton* templates = button(tr("Template"));
    templates->setMenu(
        newTemplateMenu(*templates, [this](const DesignTemplate& chosen) { emit templateChosen(chosen); }));
    QPushButton* code = button(tr("Code"));
    code->setMenu(newCodeMenu(*m_design, *this));
    const QAction* showsCode = commands.action(Command::DesignCode);
    const auto follow = [code, showsCode] {
        code->setEnabled(showsCode->isEnabled());
        code->setToolTip(showsCode->toolTip());
    };
    follow();
    connect(showsCode, &QAction::changed, code, follow);
    auto* header = withRole(new QFrame, Role::Bar);
    rowOf({m_titles, nullptr, templates, code, actionButton(commands.action(Command::SaveDesign), tr("Save")),
           actionButton(commands.action(Command::TryDesign), tr("Try on local store")),
           actionButton(commands.action(Command::CreateDesign), tr("Create table…"), Role::Primary)},
          header, {12, 0, 12, 0});
    return header;
}

void DesignTab::showPage(int index) {
    m_page = index;
    QWidget*& page = m_pages[index];
    if (!page) m_stack->addWidget(page = designPages()[index].make(*m_design));
    const QSignalBlocker quiet(m_titles);
    m_titles->setCurrentIndex(index);
    m_stack->setCurrentWidget(page);
    setFocusProxy(page);
}

} // namespace rowscope
