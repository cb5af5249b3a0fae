#pragma once

#include "engine/model/scan.h"

#include <QWidget>

class QLineEdit;
class QListWidget;

namespace rowscope {

// Chooses the families and columns of a scan, by ticking known ones or typing any.
class ColumnPicker : public QWidget {
    Q_OBJECT
public:
    explicit ColumnPicker(QWidget* parent = nullptr);

    void setKnown(const std::vector<Bytes>& families, const std::vector<Column>& columns);
    void setSelection(const ColumnSelection& selection);
    ColumnSelection selection() const; // throws

signals:
    void changed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showTicks();
    void toggle(int row);

    ColumnSelection m_known;
    QListWidget* m_list;
    QLineEdit* m_text;
};

} // namespace rowscope
