#include "widgets/frame/progress_strip.h"

#include "widgets/controls.h"
#include "widgets/text.h"

#include <QProgressBar>

namespace rowscope {

ProgressStrip::ProgressStrip(QWidget* parent)
    : QFrame(parent), m_title(label()), m_bar(named(new QProgressBar, tr("Progress"))),
      m_amount(label({}, Role::Muted)) {
    setRole(this, Role::Info);
    m_bar->setTextVisible(false);
    m_bar->setFixedHeight(10);
    QPushButton* stop = button(tr("Stop"));
    rowOf({m_title, m_bar, m_amount, stop}, this, {12, 6, 12, 6}, 12);
    connect(stop, &QPushButton::clicked, this, &ProgressStrip::stopRequested);
    m_delay.setSingleShot(true);
    m_delay.setInterval(300);
    connect(&m_delay, &QTimer::timeout, this, &QWidget::show);
    hide();
}

void ProgressStrip::start(const QString& title) {
    setTitle(title);
    setProgress(0, 0);
    m_delay.start();
}

void ProgressStrip::setTitle(const QString& title) {
    m_title->setText(title);
}

void ProgressStrip::setProgress(std::uint64_t done, std::uint64_t total) {
    m_bar->setMaximum(total == 0 ? 0 : 100);
    if (total == 0) {
        m_amount->setText(done == 0 ? QString() : countText(done));
        return;
    }
    m_bar->setValue(static_cast<int>(std::min(done, total) * 100 / total));
    m_amount->setText(tr("%1%").arg(m_bar->value()));
}

void ProgressStrip::finish() {
    m_delay.stop();
    hide();
}

} // namespace rowscope
