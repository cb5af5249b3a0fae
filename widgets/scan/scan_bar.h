#pragma once

#include "engine/model/scan_request.h"
#include "engine/model/time_text.h"

#include <QFrame>

class QComboBox;
class QMenu;
class QPushButton;
class QSpinBox;
class QToolButton;

namespace rowscope {

class BytesEdit;
class ColumnPicker;
class TimePicker;

class ScanBar : public QFrame {
    Q_OBJECT
public:
    ScanBar(QAction* back, QAction* forward, QMenu* savedScans, QWidget* parent = nullptr);

    void setRequest(const ScanRequest& request, TimeStyle style);
    // Throws for a field that is not filled in rightly.
    ScanRequest request() const;
    void setKnownColumns(const std::vector<Bytes>& families, const std::vector<Column>& columns);
    // Turns Scan into Stop.
    void setBusy(bool busy);
    void focusKey();

signals:
    void scanRequested();
    void stopRequested();
    void keyListRequested();

private:
    ScanRequest::Mode mode() const;
    void showMode();
    template <typename Picker>
    QPushButton* dropDown(Picker* picker, const QString& name);

    QComboBox* m_mode;
    BytesEdit* m_key;
    BytesEdit* m_stopKey;
    QPushButton* m_keyList;
    ColumnPicker* m_columns;
    TimePicker* m_times;
    QPushButton* m_columnsButton;
    QPushButton* m_timesButton;
    QSpinBox* m_versions;
    QToolButton* m_reversed;
    QPushButton* m_scan;
    std::vector<Bytes> m_keys;
    bool m_busy = false;
};

} // namespace rowscope
