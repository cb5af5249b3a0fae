#pragma once

#include "engine/model/filter_conditions.h"

#include <QWidget>

#include <functional>

class QBoxLayout;
class QComboBox;

namespace rowscope {

// A list of conditions on columns, each a column, a test and a value of the column's type.
class FilterBuilder : public QWidget {
    Q_OBJECT
public:
    struct Table {
        std::vector<Column> columns; // to choose from; any other can be typed
        std::function<ValueType(const Column&)> typeOf;
        TimeStyle timeStyle = TimeStyle::Utc;
    };

    // Takes at least one condition.
    FilterBuilder(Table table, const RowConditions& start, QWidget* parent = nullptr);

    // Throws for a field that is not filled in rightly.
    RowConditions conditions() const;

private:
    class Line;

    void add(const ColumnCondition& condition);
    void remove(Line* line);
    void renumber();

    Table m_table;
    QComboBox* m_junction;
    QWidget* m_addButton;
    QBoxLayout* m_list;
    std::vector<Line*> m_lines;
};

} // namespace rowscope
