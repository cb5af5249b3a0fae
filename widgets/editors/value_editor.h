#pragma once

#include "engine/model/value_type.h"

#include <QImage>
#include <QWidget>

#include <functional>
#include <memory>

class QBoxLayout;
class QComboBox;
class QLabel;
class QPushButton;

namespace rowscope {

class CodeEditor;

// Shows and edits one whole value.
class ValueEditor : public QWidget {
    Q_OBJECT
public:
    // Laying out more than this on one line would stall the window.
    static constexpr std::size_t maxTextBytes = std::size_t{128} * 1024;

    struct Content {
        std::shared_ptr<const Bytes> value; // null where there is no cell
        QImage image;
        ValueType type = ValueType::Untyped;
        TimeStyle timeStyle = TimeStyle::Utc;
        // Takes the edited value, or throws to refuse it. Empty for a value that cannot be edited.
        std::function<void(Bytes)> stage;
        bool isLoading = false;
    };

    explicit ValueEditor(QWidget* parent = nullptr);

    void setContent(Content content);
    bool hasDraft() const;
    // Stages what was typed, if anything. False if it is refused; the text then stays, with the reason under it.
    bool finishEditing();
    void focusText();

signals:
    void typeChosen(rowscope::ValueType type);
    void draftEnded();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void cancelDraft();
    void showText();
    void showSummary();
    void showReadings();
    void showDraftState();
    void formatJson();

    Content m_content;
    ValueType m_form = ValueType::Text; // in which the text is written
    QComboBox* m_type;
    QPushButton* m_hex;
    QPushButton* m_format;
    CodeEditor* m_text;
    QLabel* m_error;
    QWidget* m_draftButtons;
    QLabel* m_summary;
    QLabel* m_image;
    QBoxLayout* m_readings;
};

} // namespace rowscope
