#include "widgets/scan/filter_edit.h"

#include "engine/model/filter_language.h"
#include "engine/model/filter_parser.h"
#include "widgets/style/role.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QKeyEvent>
#include <QListWidget>
#include <QTimer>

namespace rowscope {
namespace {

constexpr int mistakeIndicator = 9;
enum Style { PlainStyle, KeywordStyle, QuotedStyle, LiteralStyle };

Style styleOf(const FilterToken& token) {
    using enum FilterToken::Type;
    if (token.type == Keyword || token.type == Operator) return KeywordStyle;
    if (token.type == Quoted || token.type == OpenQuoted) return QuotedStyle;
    const std::string word = upperCase(token.text);
    return token.type == Number || word == "TRUE" || word == "FALSE" ? LiteralStyle : PlainStyle;
}

} // namespace

FilterEdit::FilterEdit(QWidget* parent) : CodeEditor(Language::Plain, parent) {
    setWrapMode(WrapNone);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    SendScintilla(SCI_AUTOCSETMAXHEIGHT, 12);
    SendScintilla(SCI_AUTOCSETAUTOHIDE, false);
    indicatorDefine(SquigglePixmapIndicator, mistakeIndicator);
    defineStyles();
    setViewportMargins(1, 5, 1, 4);
    setFixedHeight(heightOfLines(1) + 2); // as high as a button

    connect(this, &QsciScintillaBase::SCN_STYLENEEDED, this, &FilterEdit::colorTokens);
    connect(this, &QsciScintillaBase::SCN_UPDATEUI, this, [this](int updated) {
        if ((updated & (SC_UPDATE_CONTENT | SC_UPDATE_SELECTION)) != 0) check(!hasFocus());
    });
    connect(this, &QsciScintilla::userListActivated, this, [this](int, const QString& label) { choose(label); });
}

void FilterEdit::setKnown(std::vector<Bytes> families, std::vector<Column> columns) {
    m_families = std::move(families);
    m_columns = std::move(columns);
}

bool FilterEdit::event(QEvent* event) {
    // While the list shows, these keys are its own.
    if (isListActive() && (event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride)) {
        auto* press = static_cast<QKeyEvent*>(event);
        const int key = press->key();
        if (key == Qt::Key_Tab || key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter) {
            if (event->type() == QEvent::KeyPress)
                SendScintilla(key == Qt::Key_Escape ? SCI_AUTOCCANCEL : SCI_AUTOCCOMPLETE);
            event->accept();
            return true;
        }
    }
    const bool handled = CodeEditor::event(event);
    if (event->type() == QEvent::PaletteChange) defineStyles();
    return handled;
}

void FilterEdit::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        submit();
    } else if (event->key() == Qt::Key_Space && event->modifiers().testFlag(Qt::ControlModifier)) {
        offer(false);
    } else {
        const bool wasOffering = isListActive();
        const int lengthBefore = length();
        const bool types = !event->text().isEmpty() && event->text().front().isPrint();
        if (types) cancelList();
        CodeEditor::keyPressEvent(event);
        if (types || (wasOffering && length() != lengthBefore)) offer(true);
    }
}

void FilterEdit::focusOutEvent(QFocusEvent* event) {
    CodeEditor::focusOutEvent(event);
    if (!isListActive()) check(true);
}

QByteArray FilterEdit::fromMimeData(const QMimeData* source, bool& rectangular) const {
    return CodeEditor::fromMimeData(source, rectangular).replace("\r\n", " ").replace('\n', ' ').replace('\r', ' ');
}

void FilterEdit::defineStyles() {
    const Colors& color = colors();
    SendScintilla(SCI_STYLESETBACK, STYLE_DEFAULT, color.base);
    SendScintilla(SCI_STYLESETFORE, STYLE_DEFAULT, color.text);
    SendScintilla(SCI_STYLECLEARALL);
    SendScintilla(SCI_STYLESETFORE, KeywordStyle, color.accent);
    SendScintilla(SCI_STYLESETFORE, QuotedStyle, color.success);
    SendScintilla(SCI_STYLESETFORE, LiteralStyle, color.escape);
    setIndicatorForegroundColor(color.danger, mistakeIndicator);
}

void FilterEdit::colorTokens() {
    const std::string text = content();
    std::size_t done = 0;
    SendScintilla(SCI_STARTSTYLING, 0);
    for (const FilterToken& token : filterTokens(text)) {
        SendScintilla(SCI_SETSTYLING, token.end() - done, long{styleOf(token)});
        done = token.end();
    }
}

std::optional<std::size_t> FilterEdit::check(bool isFinal) {
    const std::string text = content();
    const auto parsed = parseFilter(text);
    const FilterMistake* mistake = trimmed(text).empty() ? nullptr : std::get_if<FilterMistake>(&parsed);
    if (mistake && !isFinal && text != m_refused && mistake->offset + mistake->size == text.size()) mistake = nullptr;

    if (!mistake) {
        mark(0, 0);
        emit adviceChanged(isFinal ? QString() : toQt(completionAtCaret().signature), false);
        return std::nullopt;
    }
    // Where the text ends too soon, its last letter is marked.
    const std::size_t start = mistake->size > 0 ? mistake->offset : text.find_last_not_of(" \t\r\n");
    mark(start, std::max<std::size_t>(mistake->size, 1));
    emit adviceChanged(toQt(mistake->message), true);
    return mistake->offset;
}

// Leaves a mark that is right alone: changing it counts as a change of content, which is checked again.
void FilterEdit::mark(std::size_t start, std::size_t size) {
    SendScintilla(SCI_SETINDICATORCURRENT, mistakeIndicator);
    SendScintilla(SCI_INDICATORCLEARRANGE, 0UL, static_cast<long>(start));
    SendScintilla(SCI_INDICATORFILLRANGE, start, static_cast<long>(size));
    SendScintilla(SCI_INDICATORCLEARRANGE, start + size, static_cast<long>(length()) - static_cast<long>(start + size));
}

void FilterEdit::submit() {
    const std::optional<std::size_t> mistake = check(true);
    if (mistake) {
        m_refused = content();
        SendScintilla(SCI_GOTOPOS, *mistake);
    } else {
        emit submitted();
    }
}

FilterCompletion FilterEdit::completionAtCaret() const {
    return completeFilter(content().substr(0, caret()), m_families, m_columns);
}

void FilterEdit::offer(bool unasked) {
    cancelList();
    const FilterCompletion completion = completionAtCaret();
    // Unasked, the list must not take the Enter that follows a whole filter, nor open in the middle of a word.
    const bool hasBegun = completion.from < caret() || !completion.signature.empty();
    const bool isAtGap = content().find_first_not_of(" ,)", caret()) != caret();
    if (completion.choices.empty() || (unasked && !(hasBegun && isAtGap))) return;
    QStringList labels;
    for (const FilterCompletion::Choice& choice : completion.choices) labels += toQt(choice.label);
    showUserList(1, labels);
    // Scintilla makes a new list each time, without a frame, and over the advice below the field.
    for (QListWidget* list : findChildren<QListWidget*>()) {
        setRole(list, Role::Popup);
        list->setGeometry(list->geometry().adjusted(0, 0, 12, 4).translated(0, QFontMetrics(smallFont()).height() + 9));
    }
}

void FilterEdit::choose(const QString& label) {
    const FilterCompletion completion = completionAtCaret();
    const auto choice = std::ranges::find(completion.choices, label.toStdString(), &FilterCompletion::Choice::label);
    if (choice == completion.choices.end()) return;
    SendScintilla(SCI_SETSEL, completion.from, static_cast<long>(caret()));
    replaceSelectedText(toQt(choice->text));
    // Once the list that was chosen from has closed.
    QTimer::singleShot(0, this, [this] { offer(true); });
}

std::size_t FilterEdit::caret() const {
    return static_cast<std::size_t>(SendScintilla(SCI_GETCURRENTPOS));
}

} // namespace rowscope
