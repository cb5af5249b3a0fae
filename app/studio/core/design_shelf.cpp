#include "app/studio/core/design_shelf.h"

#include "app/workspace/workspace.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>
#include <QUuid>

namespace rowscope {

QString ShelvedDesign::newId() {
    return QUuid::createUuid().toString(QUuid::WithoutBraces);
}

QString ShelvedDesign::title() const {
    constexpr qsizetype longest = 48;
    QString shown = name.isEmpty() ? QFileInfo(file).baseName() : name.simplified();
    if (shown.isEmpty()) shown = DesignShelf::tr("New design");
    if (shown.size() > longest) shown = shown.left(longest - 1) + "…";
    return isModified ? shown + " •" : shown;
}

std::vector<ShelvedDesign> DesignShelf::all() const {
    const QJsonArray list = m_workspace.setting("designs").toArray();
    std::vector<ShelvedDesign> designs;
    designs.reserve(list.size());
    for (const auto entry : list) {
        const QJsonObject saved = entry.toObject();
        designs.push_back({saved["id"].toString(), saved["name"].toString(), saved["file"].toString(),
                           saved["fileTime"].toInteger(), saved["draft"].toString(), saved["modified"].toBool()});
    }
    return designs;
}

std::optional<ShelvedDesign> DesignShelf::find(const QString& id) const {
    const std::vector<ShelvedDesign> designs = all();
    const auto found = std::ranges::find(designs, id, &ShelvedDesign::id);
    return found == designs.end() ? std::nullopt : std::optional(*found);
}

void DesignShelf::put(const ShelvedDesign& design) {
    constexpr int mostFiles = 20;
    std::vector<ShelvedDesign> designs = all();
    const auto found = std::ranges::find(designs, design.id, &ShelvedDesign::id);
    if (found == designs.end()) {
        // One without a draft is all in its file, so nothing is lost with it.
        if (std::ranges::count(designs, QString(), &ShelvedDesign::draft) >= mostFiles)
            designs.erase(std::ranges::find(designs, QString(), &ShelvedDesign::draft));
        designs.push_back(design);
    } else if (*found == design) {
        return;
    } else {
        *found = design;
    }
    store(designs);
}

void DesignShelf::remove(const QString& id) {
    std::vector<ShelvedDesign> designs = all();
    std::erase_if(designs, [&id](const ShelvedDesign& design) { return design.id == id; });
    store(designs);
}

void DesignShelf::store(const std::vector<ShelvedDesign>& designs) {
    QJsonArray list;
    for (const ShelvedDesign& design : designs) {
        list += QJsonObject{{"id", design.id},       {"name", design.name},
                            {"file", design.file},   {"fileTime", design.fileTime},
                            {"draft", design.draft}, {"modified", design.isModified}};
    }
    m_workspace.setSetting("designs", list);
    emit changed();
}

} // namespace rowscope
