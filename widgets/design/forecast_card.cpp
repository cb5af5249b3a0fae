#include "widgets/design/forecast_card.h"

#include "widgets/controls.h"
#include "widgets/design/recipe_line.h"
#include "widgets/design/save_image.h"
#include "widgets/design/tones.h"
#include "widgets/design/write_map.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QPainter>
#include <QStackedWidget>

namespace rowscope {
namespace {

Tone toneOf(Simulation::Verdict verdict) {
    if (verdict == Simulation::Verdict::Hot) return Tone::Bad;
    return verdict == Simulation::Verdict::Uneven ? Tone::Caution : Tone::Good;
}

} // namespace

ForecastCard::ForecastCard(std::optional<std::size_t> candidate)
    : m_recipe(new RecipeLine), m_isOwn(!candidate), m_verdict(new ToneLabel), m_problem(new ToneLabel),
      m_map(new WriteMap), m_body(new QStackedWidget) {
    const QString name = nameOfKey(candidate);
    setRole(this, Role::Card);
    setAccessibleName(name);
    m_recipe->setAccessibleName(tr("Recipe of %1").arg(name));
    m_verdict->setAccessibleName(tr("Verdict on %1").arg(name));
    m_problem->setAlignment(Qt::AlignCenter);
    m_problem->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_body->addWidget(m_map);
    m_body->addWidget(m_problem);
    m_body->setFixedHeight(m_map->height());
    QHBoxLayout* top = rowOf({label(name, Role::Strong), nullptr}, nullptr, {}, 2);
    QVBoxLayout* column = columnOf({m_recipe, m_verdict, nullptr, m_body}, this, {12, 4, 10, 8}, 4);
    column->insertLayout(0, top);
    if (!m_isOwn) {
        QPushButton* promote = named(button(tr("Make it the key"), Role::Link), tr("Make %1 the key").arg(name));
        top->addWidget(promote);
        connect(promote, &QPushButton::clicked, this, &ForecastCard::promoted);
    }
    top->addWidget(saveAsImageButton(*this, "writes"));
    if (!m_isOwn) {
        QToolButton* remove = iconButton("close", tr("Remove %1").arg(name), Role::Link);
        top->addWidget(remove);
        connect(remove, &QToolButton::clicked, this, &ForecastCard::removed);
    }
    connect(m_recipe, &RecipeLine::edited, this, [this](const KeyRecipe& recipe, bool continues) {
        if (!recipe.parts.empty()) emit edited(recipe, continues);
    });
    connect(m_recipe, &RecipeLine::problemChanged, this, [this](const QString& problem) {
        m_textProblem = problem;
        showProblem();
        emit typingProblemChanged(problem);
    });
}

void ForecastCard::setRecipe(const KeyRecipe& recipe) {
    m_recipe->setRecipe(recipe);
    m_recipe->setToolTip(plainToolTip(toQt(recipe.text())));
}

void ForecastCard::setRecipeVisible(bool isVisible) {
    if (!isVisible && !m_textProblem.isEmpty()) m_recipe->showRecipe();
    m_recipe->setVisible(isVisible);
}

void ForecastCard::setForecast(const KeyForecast& forecast, const Sample& sample, TimeStyle style) {
    m_recipe->setFields(sample.fieldNames());
    m_forecastProblem = messageOf(forecast.problem);
    if (forecast.keys && forecast.keys->rowCount() == 0)
        m_forecastProblem = tr("No record of the sample gets a key. %1").arg(messageOf(forecast.keys->whyKeyless));
    showProblem();
    if (!m_forecastProblem.isEmpty()) {
        m_verdict->say(tr("Cannot be simulated"), Tone::Muted);
        return;
    }
    QStringList verdict{toQt(forecast.simulation.summary())};
    Tone tone = toneOf(forecast.simulation.verdict);
    if (!forecast.splitProblem.empty()) verdict += tr("One region: %1").arg(messageOf(forecast.splitProblem));
    if (const std::size_t lost = forecast.keys->overwritten + forecast.keys->keyless; lost > 0 && !m_isOwn) {
        verdict += tr("Loses %1").arg(countText(lost, tr("record"), tr("records")));
        tone = Tone::Bad;
    }
    m_verdict->say(verdict.join(" · "), tone);
    m_map->setSimulation(forecast.simulation, forecast.splitKeys, sample, style);
}

void ForecastCard::paintEvent(QPaintEvent* event) {
    QFrame::paintEvent(event);
    if (!m_isOwn) return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colors().accent);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

void ForecastCard::showProblem() {
    m_problem->say(m_textProblem.isEmpty() ? m_forecastProblem : m_textProblem, Tone::Bad);
    m_body->setCurrentIndex(m_problem->text().isEmpty() ? 0 : 1);
}

QString nameOfKey(std::optional<std::size_t> candidate) {
    return candidate ? ForecastCard::tr("Candidate %1").arg(*candidate + 1) : ForecastCard::tr("This key");
}

} // namespace rowscope
