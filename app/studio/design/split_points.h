#pragma once

#include "engine/design/split_review.h"

#include <QObject>

namespace rowscope {

class Job;
class OpenDesign;

// A design's split points: their review, which follows the design off the UI thread, and every way to change them.
// Each change is one step of undo.
class SplitPoints : public QObject {
    Q_OBJECT
public:
    SplitPoints(OpenDesign& design, QObject* parent);

    // Reviews the design again, if anything that matters has changed. True if a review is on its way.
    bool refresh();
    // Null before the first, and while the plan gives no split keys.
    const std::shared_ptr<const SplitReview>& review() const { return m_review; }
    const std::shared_ptr<const SampleKeys>& sampleKeys() const { return m_reviewedKeys; } // of the review; may be null
    const QString& problem() const { return m_problem; }
    // Of the design as it is now, which the review may trail. Throws where splitKeysOf does.
    std::vector<Bytes> keys() const;

    void setPlan(const QString& what, const SplitPlan& plan, bool continues = false);
    void chooseMethod(SplitPlan::Method method);
    // These make the method Listed.
    void setKeys(const QString& what, std::vector<Bytes> keys, bool continues = false);
    // `from` is empty for a new point. Throws for a key that cannot be one.
    void move(const Bytes& from, const Bytes& to, bool continues = false);
    void remove(const std::vector<Bytes>& sortedKeys);

signals:
    void reviewed();

private:
    struct Inputs {
        SplitPlan plan;
        KeyRecipe recipe;
        std::shared_ptr<const Sample> sample;
        std::shared_ptr<const SampleKeys> keys;

        bool operator==(const Inputs&) const = default;
    };

    Inputs inputs() const;
    std::vector<Bytes> keysOrNone() const;

    OpenDesign& m_design;
    Job* m_job;
    std::optional<Inputs> m_asked;
    std::shared_ptr<const SplitReview> m_review;
    std::shared_ptr<const SampleKeys> m_reviewedKeys;
    QString m_problem;
};

} // namespace rowscope
