#pragma once

#include "widgets/value_look.h"

#include <QListWidget>

namespace rowscope {

// The versions of one cell as cards, newest first.
class VersionList : public QListWidget {
    Q_OBJECT
public:
    struct Version {
        QString time;
        ValueLook value;
        QString state; // such as "current"; where it is empty, the card offers Restore
        bool deleted = false;
    };

    explicit VersionList(QWidget* parent = nullptr);

    void setVersions(const std::vector<Version>& versions, bool canRestore);
    std::vector<int> selectedVersions() const; // newest first
    QRect restoreArea(int version) const;

signals:
    void restoreRequested(int version);

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    class Card;

    std::vector<Version> m_versions;
    bool m_canRestore = false;
};

} // namespace rowscope
