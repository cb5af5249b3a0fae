#pragma once

#include "engine/model/family_settings.h"

#include <QFrame>

class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace rowscope {

struct Advice;
class AdviceList;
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
    // Both show under the settings, and go when empty.
    void showProblem(const QString& problem);
    void setAdvice(const std::vector<Advice>& advice);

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
    QLabel* m_problem;
    AdviceList* m_advice;
    std::map<std::string, QLabel*> m_titles; // by setting
    AttributeEditor* m_others = nullptr;
};

} // namespace rowscope
