#include "widgets/editors/code_editor.h"

#include "widgets/style/role.h"
#include "widgets/theme.h"

#include <QKeyEvent>
#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexerjava.h>
#include <Qsci/qscilexerjson.h>
#include <Qsci/qscilexerpython.h>
#include <Qsci/qscilexerruby.h>

namespace rowscope {
namespace {

constexpr int highlightIndicator = 8; // the first that lexers leave alone

// Scintilla binds most Ctrl+letter keys, which would swallow the window's shortcuts.
void releaseShortcuts(QsciCommandSet& commands) {
    for (const Qt::Key key : {Qt::Key_D, Qt::Key_L, Qt::Key_T, Qt::Key_U}) {
        if (QsciCommand* command = commands.boundTo((Qt::CTRL | key).toCombined())) command->setKey(0);
    }
}

} // namespace

CodeEditor::CodeEditor(Language language, QWidget* parent) : QsciScintilla(parent) {
    setRole(this, Role::Card);
    setUtf8(true);
    SendScintilla(SCI_SETPASTECONVERTENDINGS, false);
    SendScintilla(SCI_SETMARGINLEFT, 0, 6);
    SendScintilla(SCI_SETSCROLLWIDTH, 1);
    SendScintilla(SCI_SETSCROLLWIDTHTRACKING, true);
    setMargins(0);
    setViewportMargins(1, 4, 1, 4);
    setWrapMode(WrapWord);
    setTabWidth(4);
    indicatorDefine(FullBoxIndicator, highlightIndicator);
    setIndicatorDrawUnder(true, highlightIndicator);
    releaseShortcuts(*standardCommands());
    standardCommands()->find(QsciCommand::Redo)->setAlternateKey((Qt::CTRL | Qt::SHIFT | Qt::Key_Z).toCombined());
    setLanguage(language);
    applyColors();
}

void CodeEditor::setLanguage(Language language) {
    if (language == m_language) return;
    m_language = language;
    const QsciLexer* old = lexer();
    if (language == Language::Json)
        setLexer(new QsciLexerJSON(this));
    else if (language == Language::Shell)
        setLexer(new QsciLexerRuby(this));
    else if (language == Language::Java)
        setLexer(new QsciLexerJava(this));
    else if (language == Language::Python)
        setLexer(new QsciLexerPython(this));
    else
        setLexer(nullptr);
    delete old;
    applyColors();
}

void CodeEditor::setContent(std::string_view utf8) {
    const bool wasReadOnly = isReadOnly();
    setReadOnly(false);
    SendScintilla(SCI_CLEARALL);
    if (!utf8.empty()) SendScintilla(SCI_APPENDTEXT, utf8.size(), std::to_address(utf8.begin()));
    SendScintilla(SCI_EMPTYUNDOBUFFER);
    SendScintilla(SCI_SETSAVEPOINT);
    setEolMode(utf8.find("\r\n") == std::string_view::npos ? EolUnix : EolWindows);
    setEolVisibility(utf8.find('\r') != std::string_view::npos);
    setReadOnly(wasReadOnly);
}

std::string CodeEditor::content() const {
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
            static_cast<std::size_t>(length())};
}

void CodeEditor::highlight(std::size_t firstByte, std::size_t byteCount) {
    SendScintilla(SCI_SETINDICATORCURRENT, highlightIndicator);
    SendScintilla(SCI_INDICATORFILLRANGE, firstByte, static_cast<long>(byteCount));
}

int CodeEditor::heightOfLines(int count) {
    return count * textHeight(0) + 12;
}

bool CodeEditor::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) applyColors();
    // QScintilla claims its keys only when it is writable, and Copy is needed either way.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy)) {
        event->accept();
        return true;
    }
    // Tab moves on, as in any other field, so the keyboard is never trapped here.
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Tab || key == Qt::Key_Backtab)
            return parentWidget() &&
                   QWidget::focusNextPrevChild(key == Qt::Key_Tab); // NOLINT(bugprone-parent-virtual-call)
    }
    return QsciScintilla::event(event);
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && event->modifiers().testFlag(Qt::ControlModifier))
        emit submitted();
    else if (event->key() == Qt::Key_Escape)
        event->ignore();
    else
        QsciScintilla::keyPressEvent(event);
}

void CodeEditor::applyColors() {
    const Colors& color = colors();
    setFont(fixedFont());
    setPaper(color.base);
    setColor(color.text);
    setCaretForegroundColor(color.text);
    setSelectionBackgroundColor(color.selection);
    resetSelectionForegroundColor();
    QColor mark = color.escape;
    mark.setAlpha(70);
    setIndicatorForegroundColor(mark, highlightIndicator);
    QsciLexer* language = lexer();
    if (!language) return;

    language->setDefaultPaper(color.base);
    language->setDefaultColor(color.text);
    language->setFont(fixedFont());
    language->setPaper(color.base);
    language->setColor(color.text);
    const auto paint = [language](const QColor& ink, std::initializer_list<int> styles) {
        for (const int style : styles) language->setColor(ink, style);
    };
    if (m_language == Language::Json) {
        paint(color.accent, {QsciLexerJSON::Property});
        paint(color.success, {QsciLexerJSON::String, QsciLexerJSON::IRI, QsciLexerJSON::IRICompact});
        paint(color.escape, {QsciLexerJSON::Number, QsciLexerJSON::Keyword});
        paint(color.danger, {QsciLexerJSON::Error, QsciLexerJSON::UnclosedString});
    } else if (m_language == Language::Java) {
        paint(color.accent, {QsciLexerCPP::Keyword});
        paint(color.success, {QsciLexerCPP::DoubleQuotedString, QsciLexerCPP::SingleQuotedString});
        paint(color.escape, {QsciLexerCPP::Number});
        paint(color.muted, {QsciLexerCPP::Comment, QsciLexerCPP::CommentLine, QsciLexerCPP::CommentDoc});
    } else if (m_language == Language::Python) {
        paint(color.accent, {QsciLexerPython::Keyword});
        paint(color.success, {QsciLexerPython::DoubleQuotedString, QsciLexerPython::SingleQuotedString});
        paint(color.escape, {QsciLexerPython::Number});
        paint(color.muted, {QsciLexerPython::Comment, QsciLexerPython::TripleDoubleQuotedString});
    } else {
        paint(color.success, {QsciLexerRuby::SingleQuotedString, QsciLexerRuby::DoubleQuotedString});
        paint(color.escape, {QsciLexerRuby::Number});
        paint(color.muted, {QsciLexerRuby::Comment});
    }
}

} // namespace rowscope
