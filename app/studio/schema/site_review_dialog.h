#pragma once

#include "app/studio/core/job.h"
#include "widgets/frame/form_dialog.h"

class QSpinBox;

namespace rowscope {

class AdviceList;
class Studio;

// Advice on one hbase-site.xml, which follows the hardware that the user states.
class SiteReviewDialog : public FormDialog {
    Q_OBJECT
public:
    SiteReviewDialog(Studio& studio, const QString& file, QWidget* parent);

private:
    void review();

    QString m_file;
    Job m_job;
    QSpinBox* m_cores;
    QSpinBox* m_disks;
    QLabel* m_summary;
    AdviceList* m_advice;
};

} // namespace rowscope
