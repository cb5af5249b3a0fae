#include "widgets/editors/bytes_edit.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QRegularExpression>
#include <QToolTip>

namespace rowscope {

BytesEdit::BytesEdit(QWidget* parent)
    : QLineEdit(parent), m_badge(named(button({}, Role::Badge), tr("Text or escaped bytes"))) {
    setFont(fixedFont());
    setMaxLength(std::numeric_limits<int>::max()); // the default cuts a long paste without a word
    m_badge->setParent(this);
    m_badge->setFocusPolicy(Qt::NoFocus);
    m_badge->setCursor(Qt::ArrowCursor);
    setForm(m_form);
    connect(m_badge, &QPushButton::clicked, this, &BytesEdit::switchForm);
    addAction(tr("Switch between text and escaped bytes"), QKeySequence("Ctrl+\\"), this, &BytesEdit::switchForm)
        ->setShortcutContext(Qt::WidgetShortcut);
    connect(this, &QLineEdit::textChanged, this, [this] { setRole(this, Role::None); });
    connect(this, &QLineEdit::textEdited, this, [this] {
        if (hasTypedEscapesAsText())
            showTip(tr("This field takes plain text. Press Ctrl+\\ to have \\xNN read as a byte."));
    });
}

void BytesEdit::setBytes(BytesView bytes) {
    setForm(ValueType::Escaped);
    setText(readable(bytes));
}

void BytesEdit::setValue(std::optional<BytesView> value, ValueType type, TimeStyle style) {
    m_timeStyle = style;
    const ValueType form = type == ValueType::Untyped ? ValueType::Text : type;
    const std::optional<std::string> text = value && !value->empty() ? formatValue(*value, form, style) : "";
    if (!text || !isPrintable(*text)) {
        setBytes(*value);
        return;
    }
    setForm(form);
    setText(toQt(*text));
    m_hadEscapeLikeText = text->find("\\x") != std::string::npos;
}

Bytes BytesEdit::bytes() {
    try {
        return parseValue(text().toStdString(), m_form, m_timeStyle);
    } catch (const Error&) {
        setRole(this, Role::Invalid);
        throw;
    }
}

void BytesEdit::resizeEvent(QResizeEvent* event) {
    QLineEdit::resizeEvent(event);
    placeBadge();
}

void BytesEdit::setForm(ValueType form) {
    m_form = form;
    const bool escaped = form == ValueType::Escaped;
    m_badge->setText(escaped ? "\\xNN" : toQt(nameOf(form)));
    m_badge->setEnabled(escaped || form == ValueType::Text);
    if (escaped)
        m_badge->setToolTip(tr("Takes text, with \\xNN for any byte. Click or press Ctrl+\\ for plain text."));
    else
        m_badge->setToolTip(form == ValueType::Text
                                ? tr("Takes plain text. Click or press Ctrl+\\ to write bytes as \\xNN.")
                                : QString());
    placeBadge();
}

void BytesEdit::switchForm() {
    if (!m_badge->isEnabled()) return;
    try {
        const Bytes value = bytes();
        if (hasTypedEscapesAsText())
            setForm(ValueType::Escaped);
        else if (m_form == ValueType::Text)
            setBytes(value);
        else if (isPrintable(value))
            setValue(value, ValueType::Text, m_timeStyle);
        else
            showTip(tr("These bytes are not plain text."));
    } catch (const Error& error) {
        showTip(messageOf(error));
    }
}

bool BytesEdit::hasTypedEscapesAsText() const {
    static const QRegularExpression escape(R"(\\x[0-9A-Fa-f]{2})");
    return m_form == ValueType::Text && !m_hadEscapeLikeText && text().contains(escape);
}

void BytesEdit::showTip(const QString& text) {
    QToolTip::showText(mapToGlobal(rect().bottomLeft()), plainToolTip(text), this);
}

void BytesEdit::placeBadge() {
    const QSize size = m_badge->sizeHint();
    m_badge->setGeometry(width() - size.width() - 4, (height() - size.height()) / 2, size.width(), size.height());
    setTextMargins(0, 0, size.width(), 0);
}

} // namespace rowscope
