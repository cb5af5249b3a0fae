#include "widgets/editors/value_editor.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"
#include "engine/model/json_text.h"
#include "widgets/controls.h"
#include "widgets/editors/code_editor.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QComboBox>
#include <QKeyEvent>

namespace rowscope {
namespace {

constexpr std::size_t shownWhenTooLong = 4096;

std::string hexDump(BytesView bytes) {
    constexpr std::size_t bytesPerLine = 8;
    std::string dump;
    for (std::size_t at = 0; at < bytes.size(); at += bytesPerLine) {
        dump += fmt::format("{}{:04X}  {}", at == 0 ? "" : "\n", at, toHex(bytes.substr(at, bytesPerLine)));
    }
    return dump;
}

bool looksLikeJson(std::string_view text) {
    return (trimmed(text).starts_with('{') || trimmed(text).starts_with('[')) && isJson(text);
}

} // namespace

ValueEditor::ValueEditor(QWidget* parent)
    : QWidget(parent), m_type(named(new QComboBox, tr("Column type"))), m_hex(button(tr("Hex"))),
      m_format(button(tr("Format"))), m_text(named(new CodeEditor, tr("Value"))), m_error(paragraph({}, Role::Error)),
      m_draftButtons(new QWidget), m_summary(paragraph({}, Role::Muted)), m_image(named(new QLabel, tr("Image"))),
      m_readings(columnOf({})) {
    for (const ValueType type : allValueTypes()) m_type->addItem(toQt(nameOf(type)));
    m_type->setMaxVisibleItems(m_type->count());
    m_type->setToolTip(tr("How this column's values are read and written"));
    m_hex->setCheckable(true);
    m_hex->setToolTip(tr("Show the bytes in hex"));
    m_format->setToolTip(tr("Indent the JSON. The value changes only if you then edit it."));
    QPushButton* stage = button(tr("Stage  Ctrl+Enter"));
    QPushButton* revert = button(tr("Cancel"));
    rowOf({stage, revert, nullptr}, m_draftButtons);

    QVBoxLayout* layout = columnOf({m_image, m_text, m_error, m_draftButtons, m_summary}, this, {}, 6);
    layout->insertLayout(0, rowOf({m_type, nullptr, m_format, m_hex}));
    layout->addLayout(m_readings);

    connect(m_type, &QComboBox::activated, this, [this](int index) {
        if (finishEditing())
            emit typeChosen(static_cast<ValueType>(index));
        else
            m_type->setCurrentIndex(static_cast<int>(m_content.type));
    });
    connect(m_hex, &QPushButton::clicked, this, [this] {
        if (finishEditing())
            showText();
        else
            m_hex->setChecked(false);
    });
    connect(m_format, &QPushButton::clicked, this, &ValueEditor::formatJson);
    connect(stage, &QPushButton::clicked, this, &ValueEditor::finishEditing);
    connect(revert, &QPushButton::clicked, this, &ValueEditor::cancelDraft);
    connect(m_text, &CodeEditor::submitted, this, &ValueEditor::finishEditing);
    connect(m_text, &CodeEditor::modificationChanged, this, &ValueEditor::showDraftState);
    setContent({});
}

void ValueEditor::setContent(Content content) {
    // Showing the same again would lose the cursor, the scroll position and a formatting.
    const bool looksTheSame = m_content.value && content.value && *m_content.value == *content.value && !hasDraft() &&
                              m_content.type == content.type && m_content.timeStyle == content.timeStyle &&
                              !m_content.stage == !content.stage && m_content.image == content.image;
    m_content = std::move(content);
    if (looksTheSame) return;
    m_type->setCurrentIndex(static_cast<int>(m_content.type));
    m_image->setPixmap(QPixmap::fromImage(m_content.image));
    m_image->setVisible(!m_content.image.isNull());
    showText();
    showReadings();
}

bool ValueEditor::hasDraft() const {
    return m_text->isModified();
}

bool ValueEditor::finishEditing() {
    if (!hasDraft()) return true;
    try {
        const Bytes value = parseValue(m_text->content(), m_form, m_content.timeStyle);
        if (!m_content.value || value != *m_content.value) m_content.stage(value);
        m_content.value = std::make_shared<const Bytes>(value);
    } catch (const Error& error) {
        m_error->setText(messageOf(error));
        m_error->show();
        return false;
    }
    m_text->SendScintilla(QsciScintilla::SCI_SETSAVEPOINT);
    showSummary();
    showReadings();
    emit draftEnded();
    return true;
}

void ValueEditor::focusText() {
    m_text->setFocus();
}

void ValueEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && hasDraft())
        cancelDraft();
    else
        QWidget::keyPressEvent(event);
}

void ValueEditor::cancelDraft() {
    showText();
    emit draftEnded();
}

void ValueEditor::showText() {
    const BytesView value = m_content.value ? *m_content.value : BytesView();
    m_form = m_content.type == ValueType::Untyped ? ValueType::Text : m_content.type;
    const bool tooLong = value.size() > maxTextBytes;
    const BytesView shown = tooLong ? leadingBytes(value, shownWhenTooLong) : value;
    std::optional<std::string> text = shown.empty() ? "" : formatValue(shown, m_form, m_content.timeStyle);
    if (!text) {
        m_form = ValueType::Escaped;
        text = readableBytes(shown, Lines::Many);
    }
    if (m_hex->isChecked()) text = hexDump(shown);

    const bool json = !tooLong && looksLikeJson(*text);
    m_format->setVisible(json);
    m_text->setLanguage(json ? CodeEditor::Language::Json : CodeEditor::Language::Plain);
    m_text->setWrapMode(m_form == ValueType::Escaped || tooLong ? QsciScintilla::WrapCharacter
                                                                : QsciScintilla::WrapWord);
    m_text->setReadOnly(tooLong || m_hex->isChecked() || !m_content.stage);
    m_text->setContent(*text);
    const bool isShort = (text->size() < 60 && m_text->lines() < 3) || !m_content.image.isNull();
    m_text->setFixedHeight(m_text->heightOfLines(isShort ? 2 : 11));
    showDraftState();
    showSummary();
}

void ValueEditor::showSummary() {
    constexpr std::size_t longestInHex = 8;
    const BytesView value = m_content.value ? *m_content.value : BytesView();
    QStringList parts{m_content.value ? sizeText(value.size()) : tr("No cell")};
    if (!value.empty() && value.size() <= longestInHex) parts.prepend(toQt(toHex(value)));
    if (value.size() > maxTextBytes)
        parts += tr("only the start is shown; save it to a file to edit it");
    else if (m_hex->isChecked())
        parts += tr("hex");
    else if (m_form == ValueType::Escaped)
        parts += tr("escaped bytes");
    else if (m_form != m_content.type)
        parts += tr("text");
    m_summary->setText(m_content.isLoading ? tr("Reading…") : parts.join(" · "));
}

void ValueEditor::showReadings() {
    clearLayout(*m_readings);
    if (!m_content.value || m_content.value->size() > maxTextBytes) return;
    // Text that happens to be 2, 4 or 8 bytes long is seldom a number, but it can be, so it is still offered.
    for (const ValueType type : plausibleTypes(*m_content.value)) {
        if (type == m_content.type || type == ValueType::Text ||
            (type == ValueType::Json && m_format->isVisibleTo(this)))
            continue;
        const QString reading = toQt(*formatValue(*m_content.value, type, m_content.timeStyle)).left(32);
        QPushButton* offer = button(withoutMnemonics(tr("as %1: %2").arg(toQt(nameOf(type)), reading)), Role::Link);
        offer->setToolTip(tr("Read this column as %1").arg(toQt(nameOf(type))));
        offer->setMinimumWidth(1);
        connect(offer, &QPushButton::clicked, this, [this, type] {
            if (finishEditing()) emit typeChosen(type);
        });
        m_readings->addWidget(offer, 0, Qt::AlignLeft);
    }
}

void ValueEditor::showDraftState() {
    m_draftButtons->setVisible(hasDraft());
    m_error->hide();
}

void ValueEditor::formatJson() {
    try {
        const std::string indented = indentJson(m_text->content());
        if (hasDraft())
            m_text->setText(toQt(indented));
        else
            m_text->setContent(indented);
        m_text->setFixedHeight(m_text->heightOfLines(11));
    } catch (const Error& error) {
        m_error->setText(messageOf(error));
        m_error->show();
    }
}

} // namespace rowscope
