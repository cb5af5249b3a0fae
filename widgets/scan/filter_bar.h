#pragma once

#include "engine/model/cell.h"

#include <QWidget>

namespace rowscope {

class FilterEdit;

// The scan bar's second line: the filter, with advice on it.
class FilterBar : public QWidget {
    Q_OBJECT
public:
    explicit FilterBar(QWidget* parent = nullptr);

    void setFilter(const std::string& text);
    std::string filter() const;
    void setKnown(const std::vector<Bytes>& families, const std::vector<Column>& columns);

signals:
    void submitted();
    void builderRequested();
    void removalRequested();

private:
    FilterEdit* m_edit;
};

} // namespace rowscope
