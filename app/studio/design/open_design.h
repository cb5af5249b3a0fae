#pragma once

#include "engine/design/forecast.h"

#include <QObject>

class QUndoStack;

namespace rowscope {

class Notice;
class SampleFeed;
class Studio;

// What the pages of one design's tab share: the design with its undo history, its sample, and their forecast. Both of
// the last are worked out off the UI thread, and follow every edit.
class OpenDesign : public QObject {
    Q_OBJECT
public:
    OpenDesign(Studio& studio, Design design, Notice& notice);
    ~OpenDesign() override;

    Studio& studio() const;
    Notice& notice() const;

    const Design& design() const;
    // One step of undo, called `what`. With `continues`, it joins the step before if that has the same name, as the
    // moves of a drag or the letters of a word do. A change that changes nothing is no step.
    void edit(const QString& what, const std::function<void(Design&)>& change, bool continues = false);
    QUndoStack& history() const;

    // Null while there is none.
    std::shared_ptr<const Sample> sample() const;
    // The latest, which trails the design for a moment after an edit. Null without a sample, and never of another one.
    std::shared_ptr<const Forecast> forecast() const;
    // Whether the forecast is of the design as it is now.
    bool isForecastCurrent() const;
    // Calls `use` once it is, or at once if none is on its way. An Error from it shows in the notice.
    void whenForecast(const std::function<void()>& use);
    // Says why there is no sample.
    SampleFeed& feed() const;
    // An edit, after which an evident time field becomes the order of arrival. A design that the user has not named
    // is named after the sample.
    void chooseSample(const SampleSource& source);
    // For a new design whose sample is a table: once that is read, the design takes its columns and its evident order.
    void startFromTable();

    // Why the key's text, as it stands in some editor, is not the design's key. Empty if it is.
    QString typingProblem() const;
    void setTypingProblem(const QObject& editor, const QString& problem);
    // "Simulated 96,000 rows in 41 ms"
    QString status() const;

signals:
    void designChanged();
    void sampleChanged();
    void forecastChanged();
    void splitsPageRequested();

private:
    struct State;
    class Step;

    void setDesign(const Design& design);
    Design suitedToSample();
    void takeSample();
    void startForecast();

    std::unique_ptr<State> m_state;
};

} // namespace rowscope
