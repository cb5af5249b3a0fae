#pragma once

#include "engine/design/key_recipe.h"
#include "widgets/design/tones.h"

#include <QListWidget>

#include <functional>

namespace rowscope {

// Things that go into a key by a drag, a click or Enter.
class PartSourceList : public QListWidget {
    Q_OBJECT
public:
    struct Entry {
        QString text;
        QString detail;
        Tone tone = Tone::Muted; // of the detail
        QString tip;
        std::function<KeyPart()> part;
    };

    explicit PartSourceList(QWidget* parent = nullptr);

    void setEntries(std::vector<Entry> entries);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

    // What a drag from such a list carries.
    static std::optional<KeyPart> partIn(const QMimeData& dragged);

signals:
    void chosen(const rowscope::KeyPart& part);

protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    std::vector<Entry> m_entries;
};

} // namespace rowscope
