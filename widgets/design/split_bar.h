#pragma once

#include "engine/design/split_plan.h"

#include <QFrame>

#include <functional>

class QBoxLayout;
class QComboBox;
class QLineEdit;
class QSpinBox;

namespace rowscope {

class BytesEdit;

// The form of a SplitPlan: its method and figures, and what the user knows of the keys.
class SplitBar : public QFrame {
    Q_OBJECT
public:
    explicit SplitBar(QWidget* parent = nullptr);

    void setPlan(const SplitPlan& plan);
    // For a method that has a count of its own. None lets the user set it.
    void setFixedCount(std::optional<std::size_t> regions);
    // At the right of the second line.
    void addTrailing(QWidget* widget);

signals:
    void methodChosen(rowscope::SplitPlan::Method method);
    void edited(const QString& what, const rowscope::SplitPlan& plan);
    void refused(const QString& message);

private:
    // Follows each letter that leaves the text valid. `read` may throw Error, which is reported once typing ends.
    void bind(QLineEdit* field, const QString& what, const std::function<void(SplitPlan&)>& read);
    void showCount();

    SplitPlan m_plan;
    std::optional<std::size_t> m_fixedCount;
    bool m_isBusy = false; // passing on an edit, or showing a plan
    QComboBox* m_method;
    QSpinBox* m_regions;
    QWidget* m_range;
    BytesEdit* m_first;
    BytesEdit* m_last;
    QComboBox* m_alphabet;
    QSpinBox* m_length;
    QBoxLayout* m_secondLine;
};

QString titleOf(SplitPlan::Method method);

} // namespace rowscope
