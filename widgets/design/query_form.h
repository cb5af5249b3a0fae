#pragma once

#include "engine/design/field_query.h"
#include "engine/design/sample.h"

#include <QWidget>

class QBoxLayout;
class QCheckBox;
class QComboBox;
class QSpinBox;

namespace rowscope {

// What a reader knows and wants, with values offered from the sample.
class QueryForm : public QWidget {
    Q_OBJECT
public:
    QueryForm(std::shared_ptr<const Sample> sample, const FieldQuery& query, QWidget* parent = nullptr);

    // On the first of `preferred` that has none yet, or else on another field.
    void addCondition(const std::vector<std::string>& preferred);
    // Throws if a field has two conditions, or a value a broken escape.
    FieldQuery query() const;

signals:
    void conditionRequested();

private:
    class Line;

    void addLine(const FieldCondition& condition);

    std::shared_ptr<const Sample> m_sample;
    std::vector<Line*> m_lines;
    QBoxLayout* m_lineLayout;
    QCheckBox* m_wantsNewest;
    QSpinBox* m_newestCount;
    QComboBox* m_newestField;
};

} // namespace rowscope
