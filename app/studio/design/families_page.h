#pragma once

#include "app/studio/core/job.h"
#include "engine/design/layout_study.h"

#include <QWidget>

class QLabel;
class QScrollArea;

namespace rowscope {

class AdviceList;
class CellPanel;
class FamilyList;
class FieldList;
class OpenDesign;
class ShapePanel;
class StatePanel;

// Where a design stores each field, what that costs, and its families' settings. It works only while it shows.
class FamiliesPage : public QWidget {
    Q_OBJECT
public:
    explicit FamiliesPage(OpenDesign& design);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    // All that a study of one sample depends on.
    struct Question {
        RowLayout layout;
        std::vector<Bytes> families;
        std::int64_t period = 0;

        bool operator==(const Question&) const = default;
    };

    void connectLayoutEdits();
    void connectFamilyEdits();
    std::vector<FamilySchema> families() const;
    void follow();
    void explainNoSample();
    void study();
    void showStudy(const std::vector<FieldColumn>& columns);
    void advise();
    void fitAdvice();

    OpenDesign& m_design;
    std::shared_ptr<const Sample> m_sample; // the one that shows
    std::optional<Question> m_asked;
    std::shared_ptr<const LayoutStudy> m_study;
    Job m_studying;
    Job m_advising;
    StatePanel* m_state;
    FieldList* m_fields;
    QLabel* m_problem;
    CellPanel* m_cell;
    ShapePanel* m_shapes;
    FamilyList* m_families;
    AdviceList* m_advice;
    QScrollArea* m_adviceArea;
};

} // namespace rowscope
