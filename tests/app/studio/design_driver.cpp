#include "tests/app/studio/design_driver.h"

#include "app/studio/design/design_tab.h"
#include "app/studio/frame/open_tabs.h"

#include <QApplication>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>

namespace rowscope {

void DesignDriver::open(const Design& design, Command page) const {
    window().findChild<OpenTabs*>()->open(design);
    run(page);
}

void DesignDriver::clickItem(const QString& listName, const QString& text) const {
    auto* list = find<QListWidget>(listName);
    const QListWidgetItem* item = list->findItems(text, Qt::MatchExactly).value(0);
    if (!item) throw std::runtime_error((listName + " does not list " + text).toStdString());
    list->scrollToItem(item);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(item).center());
    settle();
}

void DesignDriver::pick(const QString& buttonName, const QStringList& entries) const {
    auto* button = find<QPushButton>(buttonName);
    QString missing;
    // A button's menu runs an event loop of its own.
    QTimer::singleShot(0, button, [&] {
        QMenu* menu = button->menu();
        for (const QString& entry : entries) {
            const QList<QAction*> actions = menu->actions();
            const auto found = std::ranges::find(actions, entry, &QAction::text);
            if (found == actions.end()) {
                missing = entry;
                button->menu()->close();
                return;
            }
            menu->setActiveAction(*found);
            if ((*found)->menu())
                menu = (*found)->menu();
            else
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*found).center());
        }
    });
    click(buttonName);
    if (!missing.isEmpty()) throw std::runtime_error((buttonName + " does not offer " + missing).toStdString());
}

OpenDesign& DesignDriver::opened() const {
    const DesignTab* tab = window().findChild<OpenTabs*>()->currentDesign();
    if (!tab || !tab->design()) throw std::runtime_error("no design is showing");
    return *tab->design();
}

Design meterDesign(std::string_view recipe) {
    using Kind = GeneratedField::Kind;
    Design design{.name = "readings"};
    design.sample.origin = GeneratedSource{
        {
            {.name = "meter", .kind = Kind::Sequence, .count = 100, .pattern = "M-{:6}"},
            {.name = "time", .kind = Kind::RisingTime, .first = 1'773'446'400'000, .step = 1'800'000, .repeat = 100},
            {.name = "kwh", .kind = Kind::Uniform, .count = 500},
        },
        4800};
    if (!recipe.empty()) design.layout.key = KeyRecipe::parse(recipe);
    return design;
}

} // namespace rowscope
