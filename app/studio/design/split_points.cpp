#include "app/studio/design/split_points.h"

#include "app/studio/core/studio.h"
#include "app/studio/design/open_design.h"
#include "engine/model/byte_text.h"
#include "widgets/text.h"

namespace rowscope {

using Method = SplitPlan::Method;

SplitPoints::SplitPoints(OpenDesign& design, QObject* parent)
    : QObject(parent), m_design(design), m_job(new Job(design.studio().computers(), this)) {}

SplitPoints::Inputs SplitPoints::inputs() const {
    const std::shared_ptr<const Forecast> forecast = m_design.forecast();
    const std::shared_ptr<const SampleKeys> keys = forecast ? forecast->key.keys : nullptr;
    return {m_design.design().splits, keys ? keys->recipe : m_design.design().layout.key, m_design.sample(), keys};
}

bool SplitPoints::refresh() {
    Inputs now = inputs();
    if (now == m_asked) return m_job->isRunning();
    m_asked = now;
    const auto finish = [this](std::shared_ptr<const SplitReview> review, const QString& problem) {
        m_review = std::move(review);
        m_reviewedKeys = m_asked->keys;
        m_problem = problem;
        emit reviewed();
    };
    m_job->compute(
        [now = std::move(now)](const Progress&, const StopToken& stop) {
            throwIfStopped(stop);
            return std::make_shared<const SplitReview>(
                reviewSplits(now.plan, now.recipe, now.sample.get(), now.keys.get()));
        },
        [finish](std::shared_ptr<const SplitReview> review) { finish(std::move(review), {}); },
        [finish](const Error& error) { finish(nullptr, messageOf(error)); });
    return true;
}

std::vector<Bytes> SplitPoints::keys() const {
    const Inputs now = inputs();
    return now.keys ? splitKeysOf(now.plan, now.keys.get()) : splitKeysOf(now.plan, now.recipe);
}

std::vector<Bytes> SplitPoints::keysOrNone() const {
    try {
        return keys();
    } catch (const Error&) {
        return {};
    }
}

void SplitPoints::setPlan(const QString& what, const SplitPlan& plan, bool continues) {
    m_design.edit(what, [&plan](Design& changed) { changed.splits = plan; }, continues);
}

void SplitPoints::chooseMethod(Method method) {
    const Inputs now = inputs();
    if (method == now.plan.method) return;
    const QString what = tr("Choose the split method");
    if (method == Method::Listed) {
        setKeys(what, keysOrNone());
        return;
    }
    SplitPlan plan{
        .method = method, .regions = now.plan.regions, .alphabet = now.plan.alphabet, .keyLength = now.plan.keyLength};
    if (method == Method::EvenBytes && now.keys && now.keys->rowCount() > 1) {
        plan.first = now.keys->rowKey(0);
        plan.last = now.keys->rowKey(now.keys->rowCount() - 1);
    }
    setPlan(what, plan);
}

void SplitPoints::setKeys(const QString& what, std::vector<Bytes> keys, bool continues) {
    const SplitPlan& before = m_design.design().splits;
    const std::size_t regions = keys.empty() ? before.regions : keys.size() + 1; // for the next method that is chosen
    setPlan(what, {Method::Listed, regions, {}, {}, std::move(keys), before.alphabet, before.keyLength}, continues);
}

void SplitPoints::move(const Bytes& from, const Bytes& to, bool continues) {
    if (from == to && !to.empty()) return;
    std::vector<Bytes> all = keysOrNone();
    if (std::ranges::binary_search(all, to)) refuse("There is a split point at {} already.", quote(to));
    std::erase(all, from);
    all.push_back(to);
    setKeys(from.empty() ? tr("Add a split point") : tr("Move a split point"), validatedSplitKeys(std::move(all)),
            continues);
}

void SplitPoints::remove(const std::vector<Bytes>& sortedKeys) {
    std::vector<Bytes> all = keysOrNone();
    if (std::erase_if(all, [&](const Bytes& key) { return std::ranges::binary_search(sortedKeys, key); }) > 0)
        setKeys(tr("Remove split points"), std::move(all));
}

} // namespace rowscope
