#pragma once

#include "engine/design/sample_keys.h"

#include <QAbstractScrollArea>

namespace rowscope {

// A sample's rowkeys in stored order, each part in its card's colour, beside the fields that they were made from.
class StoredKeys : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit StoredKeys(QWidget* parent = nullptr);

    // The keys may be null.
    void setKeys(std::shared_ptr<const Sample> sample, std::shared_ptr<const SampleKeys> keys);
    QStringList partsOf(std::size_t row) const; // as they show

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    int lineHeight() const;
    std::size_t rowCount() const { return m_keys ? m_keys->rowCount() : 0; }
    QString fieldsOf(std::size_t row) const;

    std::shared_ptr<const Sample> m_sample;
    std::shared_ptr<const SampleKeys> m_keys;
};

} // namespace rowscope
