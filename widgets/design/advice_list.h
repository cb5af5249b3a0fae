#pragma once

#include "engine/design/advice/advice.h"

#include <QWidget>

namespace rowscope {

// Findings as cards, each with its evidence, its reason and its fix. It is as tall as they are, and empty without any.
class AdviceList : public QWidget {
    Q_OBJECT
public:
    enum class Buttons { None, Fixes }; // Fixes: a button for each fix that a click can apply

    explicit AdviceList(Buttons buttons, QWidget* parent = nullptr);

    // A key that is among the `candidates` is not offered as one.
    void setAdvice(const std::vector<Advice>& advice, const std::vector<KeyRecipe>& candidates = {});

signals:
    void keyChosen(const rowscope::KeyRecipe& key);
    void candidateChosen(const rowscope::KeyRecipe& key);
    void splitsChosen(const rowscope::SplitPlan& splits);

private:
    QWidget* cardOf(const Advice& advice);

    Buttons m_buttons;
    std::vector<Advice> m_advice;
    std::vector<KeyRecipe> m_candidates;
};

} // namespace rowscope
