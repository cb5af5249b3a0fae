#include "app/studio/core/studio.h"

#include "widgets/text.h"

#include <QJsonArray>
#include <QJsonObject>

namespace rowscope {

Studio::Studio(const std::filesystem::path& workspaceFolder, Clock& clock)
    : m_workspace(workspaceFolder), m_clock(clock),
      m_timeStyle(static_cast<TimeStyle>(std::clamp(m_workspace.setting("times").toInt(), 0, 2))) {
    for (const SavedConnection& saved : m_workspace.connections())
        m_connections.push_back(std::make_unique<LiveConnection>(saved, clock));
}

LiveConnection* Studio::findConnection(std::string_view target) const {
    const auto found =
        std::ranges::find(m_connections, target, [](const auto& link) { return link->saved().target.text(); });
    return found == m_connections.end() ? nullptr : found->get();
}

LiveConnection& Studio::connectionFor(std::string_view targetOrName, std::string name) {
    SavedConnection saved = m_workspace.resolve(targetOrName);
    if (LiveConnection* known = findConnection(saved.target.text())) return *known;
    if (saved.name.empty()) {
        if (name.empty()) name = saved.target.storeFolder.filename().string();
        const std::vector<SavedConnection> others = m_workspace.connections();
        saved.name = name;
        for (int count = 2; std::ranges::count(others, saved.name, &SavedConnection::name) > 0; ++count)
            saved.name = fmt::format("{} {}", name, count);
        m_workspace.saveConnection(saved);
    }
    m_connections.push_back(std::make_unique<LiveConnection>(saved, m_clock));
    emit connectionsChanged();
    return *m_connections.back();
}

void Studio::open(LiveConnection& link) {
    link.list([this](const Error& error) { emit failed(messageOf(error)); });
}

void Studio::forget(LiveConnection& link) {
    m_workspace.forgetConnection(link.saved().name);
    const auto place = std::ranges::find(m_connections, &link, &std::unique_ptr<LiveConnection>::get);
    link.release();
    link.setParent(this); // its workers may still be closing the store, so it stays until exit
    std::ignore = place->release();
    m_connections.erase(place);
    emit connectionsChanged();
    emit recentTablesChanged();
}

void Studio::setTimeStyle(TimeStyle style) {
    m_timeStyle = style;
    remember("times", static_cast<int>(style));
    emit timeStyleChanged();
}

std::vector<TableAddress> Studio::recentTables() const {
    std::vector<TableAddress> tables;
    for (const auto entry : m_workspace.setting("recent").toArray()) {
        const QJsonObject table = entry.toObject();
        const std::string target = table["target"].toString().toStdString();
        if (findConnection(target))
            tables.push_back(
                {target, {table["namespace"].toString().toStdString(), table["table"].toString().toStdString()}});
    }
    return tables;
}

void Studio::setRecent(const TableAddress& table, bool isRecent) {
    constexpr qsizetype mostRecent = 8;
    std::vector<TableAddress> tables = recentTables();
    std::erase(tables, table);
    if (isRecent) tables.insert(tables.begin(), table);
    QJsonArray list;
    for (const TableAddress& each : tables) {
        if (list.size() < mostRecent)
            list += QJsonObject{
                {"target", toQt(each.target)}, {"namespace", toQt(each.table.space)}, {"table", toQt(each.table.name)}};
    }
    remember("recent", list);
    emit recentTablesChanged();
}

void Studio::remember(const std::string& setting, const QJsonValue& value) {
    try {
        m_workspace.setSetting(setting, value);
    } catch (const Error& error) {
        emit failed(messageOf(error));
    }
}

} // namespace rowscope
