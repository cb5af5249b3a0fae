#pragma once

#include "engine/model/scan.h"
#include "engine/model/time_text.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace rowscope {

// Chooses the time range of a scan. Both ends are included, and the upper alone means "as of".
class TimePicker : public QWidget {
    Q_OBJECT
public:
    explicit TimePicker(QWidget* parent = nullptr);

    void setRange(const TimeRange& range, TimeStyle style);
    TimeRange range() const; // throws

signals:
    void changed();

private:
    QLineEdit* m_asOf;
    QLineEdit* m_from;
    QLabel* m_hint;
    TimeStyle m_style = TimeStyle::Utc;
};

} // namespace rowscope
