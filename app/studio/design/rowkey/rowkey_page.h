#pragma once

#include <QFrame>

class QLabel;
class QPushButton;
class QScrollArea;

namespace rowscope {

class AdviceList;
class KeyBuilder;
class OpenDesign;
class ProgressStrip;
class StatePanel;
class StoredKeys;
class ToneLabel;

// Builds a design's key, and shows how it does on the sample. Files that are dropped on it become the sample.
class RowkeyPage : public QFrame {
    Q_OBJECT
public:
    explicit RowkeyPage(OpenDesign& design);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void suggestKey();
    QWidget* newNotes();
    QWidget* newResults();
    void connectAdvice();
    void showState();
    void showSampleState();
    void showForecast();

    OpenDesign& m_design;
    KeyBuilder* m_builder;
    StatePanel* m_state;
    ProgressStrip* m_progress;
    QLabel* m_keyWidth;
    ToneLabel* m_keyVerdict;
    QPushButton* m_findings;
    StoredKeys* m_keys;
    QLabel* m_adviceTitle;
    AdviceList* m_advice;
    QWidget* m_results;
    QScrollArea* m_area = nullptr;
};

} // namespace rowscope
