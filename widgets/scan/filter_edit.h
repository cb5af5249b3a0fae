#pragma once

#include "widgets/editors/code_editor.h"
#include "widgets/scan/filter_completion.h"

namespace rowscope {

// One line of HBase's filter language, coloured, completed and checked as it is typed. Enter submits a sound one.
class FilterEdit : public CodeEditor {
    Q_OBJECT
public:
    explicit FilterEdit(QWidget* parent = nullptr);

    void setKnown(std::vector<Bytes> families, std::vector<Column> columns);

signals:
    // The mistake in the text, or else the arguments of the filter at the caret, or else nothing.
    void adviceChanged(const QString& advice, bool isMistake);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    QByteArray fromMimeData(const QMimeData* source, bool& rectangular) const override;

private:
    void defineStyles();
    void colorTokens();
    // Returns the place of the mistake. Until the text is final, what is merely unfinished is none.
    std::optional<std::size_t> check(bool isFinal);
    void mark(std::size_t start, std::size_t size);
    void submit();
    FilterCompletion completionAtCaret() const;
    void offer(bool unasked);
    void choose(const QString& label);
    std::size_t caret() const;

    std::vector<Bytes> m_families;
    std::vector<Column> m_columns;
    std::string m_refused; // the text for which Enter was last pressed in vain
};

} // namespace rowscope
