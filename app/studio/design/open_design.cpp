#include "app/studio/design/open_design.h"

#include "app/studio/core/studio.h"
#include "app/studio/design/sample_feed.h"
#include "widgets/frame/notice.h"
#include "widgets/text.h"

#include <QElapsedTimer>
#include <QUndoStack>

#include <map>
#include <utility>

namespace rowscope {
namespace {

// The first field of times that is `favoured`, or else the only one, or else the first that rises.
const SampleField* evidentTimeField(const Sample& sample, const std::vector<std::string>& favoured) {
    for (const std::string& name : favoured) {
        const SampleField* field = sample.find(name);
        if (field && field->kind == FieldKind::Time) return field;
    }
    std::vector<const SampleField*> times;
    for (const SampleField& field : sample.fields) {
        if (field.kind == FieldKind::Time && !field.isOrigin && field.emptyRecords == 0) times.push_back(&field);
    }
    if (times.size() == 1) return times.front();
    const auto rising = std::ranges::find_if(times, &SampleField::onlyRises);
    return rising == times.end() ? nullptr : *rising;
}

} // namespace

struct OpenDesign::State {
    Studio& studio;
    Notice& notice;
    Design design;
    SampleFeed feed{studio, design.sample};
    Job forecaster{studio.computers()};
    QUndoStack history{};
    std::shared_ptr<const Forecast> forecast{};
    qint64 forecastMillis = 0;
    bool looksForOrder = false;
    bool takesTableColumns = false;
    std::map<const QObject*, QString> typingProblems{};
};

class OpenDesign::Step : public QUndoCommand {
public:
    Step(OpenDesign& owner, const QString& what, Design after, bool continues)
        : QUndoCommand(what), m_owner(owner), m_before(owner.design()), m_after(std::move(after)),
          m_continues(continues) {}

    void undo() override { m_owner.setDesign(m_before); }
    void redo() override { m_owner.setDesign(m_after); }
    int id() const override { return 1; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = *static_cast<const Step*>(other);
        if (!next.m_continues || next.text() != text()) return false;
        m_after = next.m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    OpenDesign& m_owner;
    Design m_before;
    Design m_after;
    bool m_continues;
};

OpenDesign::OpenDesign(Studio& studio, Design design, Notice& notice)
    : m_state(new State{studio, notice, std::move(design)}) {
    m_state->history.setUndoLimit(500);
    connect(&m_state->feed, &SampleFeed::changed, this, &OpenDesign::takeSample);
}

OpenDesign::~OpenDesign() {
    m_state->history.blockSignals(true); // it clears itself as it goes
}

Studio& OpenDesign::studio() const {
    return m_state->studio;
}

Notice& OpenDesign::notice() const {
    return m_state->notice;
}

const Design& OpenDesign::design() const {
    return m_state->design;
}

void OpenDesign::edit(const QString& what, const std::function<void(Design&)>& change, bool continues) {
    Design after = design();
    change(after);
    if (after == design()) return;
    notice().withdrawRefusal();
    m_state->history.push(new Step(*this, what, std::move(after), continues));
}

QUndoStack& OpenDesign::history() const {
    return m_state->history;
}

std::shared_ptr<const Sample> OpenDesign::sample() const {
    return m_state->feed.sample();
}

std::shared_ptr<const Forecast> OpenDesign::forecast() const {
    return m_state->forecast;
}

bool OpenDesign::isForecastCurrent() const {
    return m_state->forecast && !m_state->forecaster.isRunning();
}

void OpenDesign::whenForecast(const std::function<void()>& use) {
    const auto call = [this, use] {
        try {
            use();
        } catch (const Error& error) {
            notice().refuse(messageOf(error));
        }
    };
    if (m_state->forecaster.isRunning())
        connect(this, &OpenDesign::forecastChanged, this, call, Qt::SingleShotConnection);
    else
        call();
}

SampleFeed& OpenDesign::feed() const {
    return m_state->feed;
}

void OpenDesign::chooseSample(const SampleSource& source) {
    const bool isSame = source == design().sample;
    edit(tr("Choose the sample"), [&](Design& changed) {
        if (changed.name.empty() || changed.name == designNameFor(changed.sample)) changed.name = designNameFor(source);
        changed.sample = source;
    });
    if (isSame) feed().readAgain();
    m_state->looksForOrder = source.orderBy.empty() && !std::holds_alternative<GeneratedSource>(source.origin);
}

void OpenDesign::startFromTable() {
    m_state->looksForOrder = true;
    m_state->takesTableColumns = true;
    if (feed().state() == SampleFeed::State::Waiting) feed().readAgain(); // the user has just asked
}

QString OpenDesign::typingProblem() const {
    return m_state->typingProblems.empty() ? QString() : m_state->typingProblems.begin()->second;
}

void OpenDesign::setTypingProblem(const QObject& editor, const QString& problem) {
    const QString before = typingProblem();
    if (problem.isEmpty())
        m_state->typingProblems.erase(&editor);
    else
        m_state->typingProblems[&editor] = problem;
    if (typingProblem() != before) studio().commands().refresh();
}

QString OpenDesign::status() const {
    if (!sample()) return feed().state() == SampleFeed::State::Reading ? tr("Reading the sample…") : QString();
    const QString rows = countText(sample()->size(), tr("row"), tr("rows"));
    if (!forecast() || !forecast()->key.keys) return tr("%1 in the sample").arg(rows);
    return tr("Simulated %1 in %2 ms").arg(rows, countText(std::max<qint64>(1, m_state->forecastMillis)));
}

void OpenDesign::setDesign(const Design& design) {
    const bool hasOtherSample = design.sample != m_state->design.sample;
    m_state->design = design;
    if (hasOtherSample) {
        m_state->looksForOrder = false;
        m_state->takesTableColumns = false;
        feed().read(design.sample);
    } else {
        startForecast();
    }
    emit designChanged();
}

Design OpenDesign::suitedToSample() {
    Design suited = design();
    if (!sample()) return suited;
    if (std::exchange(m_state->takesTableColumns, false)) suited.layout.columns = feed().tableColumns();
    if (std::exchange(m_state->looksForOrder, false)) {
        // No field need rise in a table that was loaded in bulk, but its key tells which time matters.
        const bool isTable = std::holds_alternative<TableSource>(suited.sample.origin);
        const KeyRecipe telling = isTable ? suited.layout.key : KeyRecipe();
        if (const SampleField* time = evidentTimeField(*sample(), telling.fields())) suited.sample.orderBy = time->name;
    }
    return suited;
}

void OpenDesign::takeSample() {
    m_state->forecaster.cancel();
    m_state->forecast.reset();
    const Design suited = suitedToSample();
    const bool differs = suited != design();
    if (suited.sample == design().sample) { // or else it is read again, in the new order
        startForecast();
        emit sampleChanged();
        emit forecastChanged();
    }
    if (!differs) return;
    if (history().count() == 0)
        setDesign(suited); // this is how the design starts, so there is nothing to undo
    else
        edit(tr("Choose the sample"), [&suited](Design& changed) { changed = suited; }, true);
}

void OpenDesign::startForecast() {
    if (!sample()) return;
    m_state->forecaster.compute(
        [design = design(), sample = sample(), earlier = forecast()](const Progress&, const StopToken& stop) {
            QElapsedTimer timer;
            timer.start();
            auto made = std::make_shared<const Forecast>(rowscope::forecast(design, *sample, earlier.get(), stop));
            return std::pair(std::move(made), timer.elapsed());
        },
        [this](const std::pair<std::shared_ptr<const Forecast>, qint64>& result) {
            std::tie(m_state->forecast, m_state->forecastMillis) = result;
            emit forecastChanged();
        },
        [this](const Error& error) {
            m_state->forecast.reset();
            notice().warn(messageOf(error), {{tr("Retry"), [this] { startForecast(); }}});
            emit forecastChanged();
        });
}

} // namespace rowscope
