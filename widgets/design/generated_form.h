#pragma once

#include "engine/design/sample_source.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QListWidget;
class QSpinBox;

namespace rowscope {

// The fields of a generated sample: their list, and the settings of the one that is selected.
class GeneratedForm : public QWidget {
    Q_OBJECT
public:
    explicit GeneratedForm(GeneratedSource source, QWidget* parent = nullptr);

    // Throws while a setting cannot be read.
    GeneratedSource source() const;

signals:
    void changed();

private:
    void addField();
    void removeField();
    void changeKind();
    void showField();
    void readField();

    GeneratedSource m_source;
    std::string m_problem;
    QListWidget* m_list;
    QFormLayout* m_form;
    QSpinBox* m_records;
    QLineEdit* m_name;
    QComboBox* m_kind;
    QLineEdit* m_first;
    QLineEdit* m_step;
    QSpinBox* m_count;
    QSpinBox* m_repeat;
    QLineEdit* m_values;
    QComboBox* m_follows;
    QLineEdit* m_pattern;
    bool m_isShowing = false;
};

// Devices that each report once a minute.
GeneratedSource starterFields();

} // namespace rowscope
