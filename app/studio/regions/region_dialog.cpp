#include "app/studio/regions/region_dialog.h"

#include "app/studio/core/dialog_job.h"
#include "engine/model/byte_text.h"
#include "widgets/controls.h"
#include "widgets/frame/text_table.h"

namespace rowscope {
namespace {

QString keyText(BytesView key, const QString& ifEmpty) {
    constexpr std::size_t longest = 256;
    return key.empty() ? ifEmpty : readable(leadingBytes(key, longest)) + (key.size() > longest ? "…" : "");
}

} // namespace

RegionDialog::RegionDialog(Studio& studio, Subject subject, QWidget* parent, const QString& title,
                           const QString& acceptText, const QString& explanation)
    : FormDialog(parent, tr("%1 on %2").arg(title, subject.link->name()), acceptText, explanation), m_studio(studio),
      m_subject(std::move(subject)),
      m_list(named(withRole(new TextTable, Role::Popup), m_subject.table ? tr("Regions") : tr("Servers"))),
      m_reader(*m_subject.link) {
    setMinimumWidth(m_subject.table ? 820 : 560);
    m_list->setMinimumHeight(m_subject.table ? 250 : 160);
    m_list->setSelectionMode(m_subject.table ? QAbstractItemView::SingleSelection : QAbstractItemView::NoSelection);
    insertAboveFields(m_list);
    connect(addButton(tr("Refresh")), &QPushButton::clicked, this, &RegionDialog::read);
}

void RegionDialog::start(const std::function<Plan()>& plan, const QString& outcome) {
    const auto planOnceListed = [this, plan] {
        if (!m_isListed) refuse("The list has not been read yet.");
        return plan();
    };
    m_preview = previewing([planOnceListed] { return planOnceListed().command; });
    connect(m_list, &TextTable::selectedLinesChanged, this, m_preview);
    onSubmit([this, planOnceListed, outcome] {
        // Work that fails or is cancelled may have changed something too.
        connect(
            this, &QDialog::finished, m_subject.link, [link = m_subject.link] { link->list(); },
            Qt::SingleShotConnection);
        runForDialog(this, *m_subject.link, planOnceListed().work,
                     [this, outcome] { emit m_studio.succeeded(outcome); });
    });
    read();
    open();
}

std::size_t RegionDialog::selectedLine() const {
    const std::vector<int> lines = m_list->selectedLines();
    if (lines.empty()) refuse("Select a region.");
    return lines.front();
}

void RegionDialog::read() {
    if (isBusy()) return;
    m_reader.start(
        [table = m_subject.table](const Worker& worker) {
            return std::pair(table ? worker.connection.regions(*table, {}, worker.stop) : std::vector<RegionInfo>(),
                             worker.connection.servers(worker.stop));
        },
        [this](std::pair<std::vector<RegionInfo>, std::vector<ServerInfo>> found) {
            if (isBusy()) return;
            std::tie(m_regions, m_servers) = std::move(found);
            m_isListed = true;
            m_subject.table ? listRegions() : listServers();
            m_list->fitColumns(230);
            emit listed();
            preview();
        },
        [this](const Error& error) {
            if (!isBusy()) showError(messageOf(error));
        });
}

void RegionDialog::listRegions() {
    m_list->setLines({tr("Region"), tr("From"), tr("Up to"), tr("Server"), tr("Size")},
                     static_cast<int>(m_regions.size()), [this](int line, int column) {
                         const RegionInfo& region = m_regions[line];
                         return QStringList{
                             countText(line + 1), keyText(region.startKey, tr("(the start)")),
                             keyText(region.endKey, tr("(the end)")),
                             region.server.empty() ? tr("none") : toQt(region.server),
                             m_subject.link->sizeText(region.storeFileBytes + region.memstoreBytes)}[column];
                     });
    m_list->selectRow(0);
}

void RegionDialog::listServers() {
    m_list->setLines({tr("Server"), tr("Regions")}, static_cast<int>(m_servers.size()), [this](int line, int column) {
        return column == 0 ? toQt(m_servers[line].name) : countText(m_servers[line].regionCount);
    });
}

} // namespace rowscope
