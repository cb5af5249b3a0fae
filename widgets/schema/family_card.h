#pragma once

#include "engine/model/family_settings.h"

#include <QFrame>

class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace rowscope {

class AttributeEditor;
class BytesEdit;
class RetentionChart;

// The settings of one family, as a form.
class FamilyCard : public QFrame {
    Q_OBJECT
public:
    // A family that exists cannot be renamed.
    FamilyCard(const FamilySchema& family, bool exists, QWidget* parent = nullptr);

    FamilySchema family() const; // throws

signals:
    void changed();
    void removeRequested();

private:
    QLayout* buildForm();
    void fill(const FamilySettings& settings);
    FamilySettings settings() const;
    void showRetention();

    BytesEdit* m_name;
    QSpinBox* m_versions;
    QSpinBox* m_minVersions;
    QSpinBox* m_ttl;
    QComboBox* m_ttlUnit;
    QComboBox* m_keepDeleted;
    QComboBox* m_compression;
    QComboBox* m_bloom;
    QSpinBox* m_blockSize;
    QLabel* m_summary;
    RetentionChart* m_chart;
    AttributeEditor* m_others = nullptr;
};

} // namespace rowscope
