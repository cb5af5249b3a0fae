#pragma once

#include "engine/design/split_review.h"

#include <QFrame>

class QBoxLayout;
class QLabel;

namespace rowscope {

// A card with the verdict on some split keys, and a button for each fix.
class SplitFinding : public QFrame {
    Q_OBJECT
public:
    explicit SplitFinding(QWidget* parent = nullptr);

    // `hint` follows the review's own words.
    void setReview(const SplitReview& review, const QString& hint);

signals:
    void fixChosen(const rowscope::SplitFix& fix);

private:
    QLabel* m_headline;
    QLabel* m_detail;
    QBoxLayout* m_buttons;
    std::vector<SplitFix> m_fixes;
};

} // namespace rowscope
