#pragma once

#include "engine/model/family_settings.h"

#include <QWidget>

namespace rowscope {

// A sketch of which versions a family keeps, by their rank and age.
class RetentionChart : public QWidget {
    Q_OBJECT
public:
    explicit RetentionChart(QWidget* parent = nullptr);

    void setSettings(const FamilySettings& settings);

    // The same in words.
    static QString describe(const FamilySettings& settings);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    FamilySettings m_settings;
};

} // namespace rowscope
