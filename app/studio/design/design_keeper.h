#pragma once

#include "app/studio/core/design_shelf.h"
#include "engine/design/design.h"

#include <QTimer>

class QWidget;

namespace rowscope {

class OpenDesign;
class Studio;

// Keeps a design from being lost: in its file when the user saves, and as a draft in the workspace meanwhile.
class DesignKeeper : public QObject {
    Q_OBJECT
public:
    DesignKeeper(Studio& studio, ShelvedDesign entry);

    const ShelvedDesign& entry() const { return m_entry; }
    bool isModified() const;

    // From the draft, or else from the file. Throws.
    Design load();
    void follow(OpenDesign& design);

    // These ask for a file where they must, and call `then` only once it is written. The design must be followed.
    void save(QWidget& parent, const std::function<void()>& then = {});
    void saveAs(QWidget& parent, const std::function<void()>& then = {});
    // Writes the draft now. False, with a warning shown, if it could not.
    bool keepDraft();
    // For a tab that closes. The design stays on the shelf only if it has a file.
    void dropDraft();

signals:
    void changed();

private:
    bool hasOthersWork() const;
    void write(const QString& file, const std::function<void()>& then);

    Studio& m_studio;
    ShelvedDesign m_entry;
    ShelvedDesign m_shelved; // as this window last saw it there
    OpenDesign* m_design = nullptr;
    QTimer m_keepSoon;
};

// The design's name in the letters that a table's name, or a file's, can always have.
QString plainName(const Design& design);

} // namespace rowscope
