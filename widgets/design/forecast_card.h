#pragma once

#include "engine/design/forecast.h"

#include <QFrame>

class QStackedWidget;

namespace rowscope {

class RecipeLine;
class ToneLabel;
class WriteMap;

// Where one key's writes land. It also edits the recipe.
class ForecastCard : public QFrame {
    Q_OBJECT
public:
    // Without a number it is the card of the design's own key.
    explicit ForecastCard(std::optional<std::size_t> candidate);

    void setRecipe(const KeyRecipe& recipe);
    // For the own key, whose recipe is worth its room only beside others.
    void setRecipeVisible(bool isVisible);
    void setForecast(const KeyForecast& forecast, const Sample& sample, TimeStyle style);

signals:
    void edited(const rowscope::KeyRecipe& recipe, bool continues);
    void typingProblemChanged(const QString& problem); // empty once the text is a recipe
    void promoted();
    void removed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showProblem();

    RecipeLine* m_recipe;
    bool m_isOwn;
    ToneLabel* m_verdict;
    ToneLabel* m_problem;
    WriteMap* m_map;
    QStackedWidget* m_body;
    QString m_textProblem;
    QString m_forecastProblem;
};

// "This key", or "Candidate 2" for the one at 1.
QString nameOfKey(std::optional<std::size_t> candidate);

} // namespace rowscope
