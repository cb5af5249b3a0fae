#pragma once

#include <QObject>

#include <optional>
#include <vector>

namespace rowscope {

class Workspace;

struct ShelvedDesign {
    QString id;
    QString name;
    QString file; // empty until it is saved
    qint64 fileTime = 0; // when the file had last been changed, as it was read or written here
    QString draft; // the design as JSON; empty if the file has it all
    bool isModified = false; // the draft holds work of the user's

    static QString newId();
    QString title() const; // marked if it is modified
    bool operator==(const ShelvedDesign&) const = default;
};

// The designs that the navigator lists: every draft, and the files that were last opened. Each call reads the workspace
// anew, so that one window never drops the drafts of another. Throws Error.
class DesignShelf : public QObject {
    Q_OBJECT
public:
    explicit DesignShelf(Workspace& workspace) : m_workspace(workspace) {}

    std::vector<ShelvedDesign> all() const; // oldest first
    std::optional<ShelvedDesign> find(const QString& id) const;
    void put(const ShelvedDesign& design);
    void remove(const QString& id);

signals:
    void changed();

private:
    void store(const std::vector<ShelvedDesign>& designs);

    Workspace& m_workspace;
};

} // namespace rowscope
