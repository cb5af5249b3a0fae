#pragma once

#include <Qsci/qsciscintilla.h>

#include <string>

namespace rowscope {

// QScintilla in the house look. It keeps line endings as they are.
class CodeEditor : public QsciScintilla {
    Q_OBJECT
public:
    enum class Language { Plain, Json, Shell, Java, Python };

    explicit CodeEditor(Language language = Language::Plain, QWidget* parent = nullptr);

    void setLanguage(Language language);
    // Works when read-only too, and clears the undo history.
    void setContent(std::string_view utf8);
    std::string content() const;
    void highlight(std::size_t firstByte, std::size_t byteCount);
    int heightOfLines(int count);
    QSize sizeHint() const override { return minimumSize().expandedTo({200, 40}); }

signals:
    void submitted(); // Ctrl+Enter

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void applyColors();

    Language m_language = Language::Plain;
};

} // namespace rowscope
