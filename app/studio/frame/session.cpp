#include "app/studio/frame/session.h"

#include "app/studio/design/design_tab.h"
#include "app/studio/frame/open_tabs.h"
#include "widgets/text.h"

#include <QJsonArray>
#include <QScreen>
#include <QSplitter>

namespace rowscope {

void saveSession(Studio& studio, const QWidget& window, const QSplitter& splitter, const OpenTabs& tabs) {
    QJsonArray list;
    for (int index = 0; index < tabs.count(); ++index) {
        if (auto* design = qobject_cast<DesignTab*>(tabs.widget(index))) {
            list += QJsonObject{{"design", design->keeper().entry().id},
                                {"current", index == tabs.currentIndex()},
                                {"page", design->page()}};
        }
        auto* tab = qobject_cast<TableTab*>(tabs.widget(index));
        if (!tab) continue;
        const TableAddress address = tab->table().address();
        list += QJsonObject{{"target", toQt(address.target)},
                            {"namespace", toQt(address.table.space)},
                            {"table", toQt(address.table.name)},
                            {"current", tab == tabs.currentTable()},
                            {"state", tab->state()}};
    }
    studio.remember("session", QJsonObject{{"geometry", QString::fromLatin1(window.saveGeometry().toBase64())},
                                           {"navigatorWidth", splitter.sizes().front()},
                                           {"tabs", list}});
}

void restoreSession(Studio& studio, QWidget& window, QSplitter& splitter, OpenTabs& tabs) {
    const QJsonObject session = studio.workspace().setting("session").toObject();
    if (!window.restoreGeometry(QByteArray::fromBase64(session["geometry"].toString().toLatin1()))) {
        constexpr QSize wanted(1440, 880);
        constexpr QSize roomForFrame(20, 60);
        window.resize(wanted.boundedTo(window.screen()->availableSize() - roomForFrame));
    }
    splitter.setSizes({std::max(1, session["navigatorWidth"].toInt(232)), 1});
    for (const auto entry : session["tabs"].toArray()) {
        const QJsonObject saved = entry.toObject();
        if (const auto design =
                saved.contains("design") ? studio.designs().find(saved["design"].toString()) : std::nullopt) {
            DesignTab* tab = tabs.add(*design, saved["page"].toInt());
            if (saved["current"].toBool()) tabs.setCurrentWidget(tab);
        }
        LiveConnection* link = studio.findConnection(saved["target"].toString().toStdString());
        if (!link) continue;
        TableTab* tab =
            tabs.add(*link, {saved["namespace"].toString().toStdString(), saved["table"].toString().toStdString()},
                     saved["state"].toObject());
        if (saved["current"].toBool()) tabs.setCurrentWidget(tab);
    }
}

} // namespace rowscope
