#pragma once

#include "engine/model/value_type.h"

#include <QLineEdit>

class QPushButton;

namespace rowscope {

// One line that stands for bytes. Its badge names what it takes, and switches between text and escaped bytes.
class BytesEdit : public QLineEdit {
    Q_OBJECT
public:
    // Takes escaped bytes until told otherwise, which is the form for keys and qualifiers.
    explicit BytesEdit(QWidget* parent = nullptr);

    void setBytes(BytesView bytes);
    // In the type's own form if the value has one that fits a line, and as escaped bytes if not.
    void setValue(std::optional<BytesView> value, ValueType type, TimeStyle style);
    // Throws, and marks the field, if the text is not of the form.
    Bytes bytes();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void setForm(ValueType form);
    void switchForm();
    bool hasTypedEscapesAsText() const;
    void showTip(const QString& text);

    void placeBadge();

    QPushButton* m_badge;
    ValueType m_form = ValueType::Escaped;
    TimeStyle m_timeStyle = TimeStyle::Utc;
    bool m_hadEscapeLikeText = false; // before the user typed anything
};

} // namespace rowscope
