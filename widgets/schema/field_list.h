#pragma once

#include "engine/design/layout_study.h"

#include <QWidget>

class QComboBox;
class QGridLayout;
class QLabel;
class QPushButton;

namespace rowscope {

class BytesEdit;

// A line for each field of a sample: the family, qualifier and type that it is stored under, if it is stored.
class FieldList : public QWidget {
    Q_OBJECT
public:
    explicit FieldList(QWidget* parent = nullptr);

    void setSample(const Sample& sample);
    // `columns` are beside the sample's fields. A line keeps its focus, and what is being typed in it.
    void setColumns(const std::vector<FieldColumn>& columns, const std::vector<FamilySchema>& families,
                    const RowLayout& layout);
    void setStudy(const LayoutStudy& study);

signals:
    void columnChosen(const rowscope::FieldColumn& column);
    void qualifierTyped(const rowscope::FieldColumn& column);

private:
    struct Line {
        FieldColumn column;
        bool isInKey = false; // its whole value
        LayoutStudy::Field study;
        QComboBox* family = nullptr;
        BytesEdit* qualifier = nullptr;
        QComboBox* type = nullptr;
        QPushButton* suggest = nullptr;
        QLabel* note = nullptr;
    };

    void addLine(const SampleField& field, QGridLayout& grid);
    void chooseFamily(std::size_t index, int item);
    void typeQualifier(std::size_t index);
    void chooseType(std::size_t index, ValueType type);
    static void showRemarks(const Line& line);

    std::vector<Line> m_lines;
    std::vector<Bytes> m_families;
};

} // namespace rowscope
