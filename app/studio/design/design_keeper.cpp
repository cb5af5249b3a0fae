#include "app/studio/design/design_keeper.h"

#include "app/studio/core/studio.h"
#include "app/studio/design/open_design.h"
#include "app/workspace/design_file.h"
#include "widgets/frame/file_chooser.h"
#include "widgets/frame/form_dialog.h"
#include "widgets/frame/notice.h"
#include "widgets/text.h"

#include <QDateTime>
#include <QDir>
#include <QPushButton>
#include <QRegularExpression>
#include <QUndoStack>

namespace rowscope {
namespace {

qint64 timeOfFile(const QString& file) {
    return QFileInfo(file).lastModified().toMSecsSinceEpoch();
}

// A draft lies in no folder, so its paths start from the root.
std::filesystem::path draftFolder() {
    return QDir::rootPath().toStdString();
}

} // namespace

DesignKeeper::DesignKeeper(Studio& studio, ShelvedDesign entry)
    : m_studio(studio), m_entry(std::move(entry)), m_shelved(m_entry) {
    m_keepSoon.setSingleShot(true);
    m_keepSoon.setInterval(500);
    connect(&m_keepSoon, &QTimer::timeout, this, &DesignKeeper::keepDraft);
}

bool DesignKeeper::isModified() const {
    return m_design ? !m_design->history().isClean() : m_entry.isModified;
}

Design DesignKeeper::load() {
    if (!m_entry.draft.isEmpty()) return designFromJson(m_entry.draft.toStdString(), draftFolder());
    m_entry.fileTime = timeOfFile(m_entry.file);
    return readDesignFile(m_entry.file.toStdString());
}

void DesignKeeper::follow(OpenDesign& design) {
    m_design = &design;
    if (m_entry.isModified) design.history().resetClean();
    connect(&design, &OpenDesign::designChanged, this, [this] {
        if (!m_keepSoon.isActive()) m_keepSoon.start();
    });
    keepDraft();
}

void DesignKeeper::save(QWidget& parent, const std::function<void()>& then) {
    if (m_entry.file.isEmpty()) {
        saveAs(parent, then);
    } else if (QFileInfo::exists(m_entry.file) && timeOfFile(m_entry.file) != m_entry.fileTime) {
        auto* dialog = new FormDialog(
            &parent, tr("Replace the changed file?"), tr("Replace"),
            tr("%1 has changed since it was opened here. Saving would undo those changes.").arg(m_entry.file));
        connect(dialog->addButton(tr("Save as…")), &QPushButton::clicked, this, [this, dialog, &parent, then] {
            dialog->reject();
            saveAs(parent, then);
        });
        dialog->markDestructive();
        dialog->onAccept([this, then] { write(m_entry.file, then); });
        dialog->open();
    } else {
        write(m_entry.file, then);
    }
}

void DesignKeeper::saveAs(QWidget& parent, const std::function<void()>& then) {
    const QString suggested =
        m_entry.file.isEmpty() ? plainName(m_design->design()) + toQt(designFileSuffix) : m_entry.file;
    chooseFile(&parent, FileChoice::Save, tr("Save the design"), suggested, [this, then](QString file) {
        if (!file.endsWith(".json", Qt::CaseInsensitive)) {
            file += toQt(designFileSuffix);
            // The dialog has not asked about replacing this one.
            if (QFileInfo::exists(file) && file != m_entry.file)
                refuse("{} exists. Choose it by its whole name to replace it.", file.toStdString());
        }
        write(file, then);
    });
}

bool DesignKeeper::keepDraft() {
    m_keepSoon.stop();
    if (!m_design) return true;
    try {
        m_entry.name = toQt(m_design->design().name);
        m_entry.isModified = isModified();
        m_entry.draft = m_entry.isModified || m_entry.file.isEmpty()
                            ? toQt(designToJson(m_design->design(), draftFolder()))
                            : QString();
        if (hasOthersWork()) {
            if (m_entry == m_shelved) return true;
            m_entry.id = ShelvedDesign::newId(); // both windows have changed it, so both drafts stay
        }
        m_studio.designs().put(m_entry);
        m_shelved = m_entry;
        return true;
    } catch (const Error& error) {
        m_design->notice().warn(tr("The design cannot be kept for the next run, so save it. %1").arg(messageOf(error)));
        return false;
    }
}

void DesignKeeper::dropDraft() {
    m_keepSoon.stop();
    if (m_design) disconnect(m_design, nullptr, this, nullptr);
    try {
        if (hasOthersWork()) return;
        if (m_entry.file.isEmpty())
            m_studio.designs().remove(m_entry.id);
        else
            m_studio.designs().put({m_entry.id, m_entry.name, m_entry.file});
    } catch (const Error& error) {
        emit m_studio.failed(messageOf(error));
    }
}

// Another window can have the same draft open.
bool DesignKeeper::hasOthersWork() const {
    const std::optional<ShelvedDesign> stored = m_studio.designs().find(m_entry.id);
    return stored && stored->isModified && stored->draft != m_shelved.draft;
}

void DesignKeeper::write(const QString& file, const std::function<void()>& then) {
    writeDesignFile(m_design->design(), file.toStdString());
    m_entry.file = QFileInfo(file).absoluteFilePath();
    m_entry.fileTime = timeOfFile(file);
    for (const ShelvedDesign& other : m_studio.designs().all()) {
        if (other.file == m_entry.file && other.id != m_entry.id && other.draft.isEmpty())
            m_studio.designs().remove(other.id);
    }
    m_design->history().setClean();
    m_design->notice().confirm(tr("Saved as %1.").arg(m_entry.file));
    keepDraft();
    emit changed();
    if (then) then();
}

QString plainName(const Design& design) {
    const QString name = toQt(design.name)
                             .replace(QRegularExpression("[^A-Za-z0-9_.-]+"), "_")
                             .remove(QRegularExpression("^[_.-]+|_+$"))
                             .left(80);
    return name.isEmpty() ? "design" : name;
}

} // namespace rowscope
