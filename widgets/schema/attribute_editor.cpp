#include "widgets/schema/attribute_editor.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"
#include "widgets/controls.h"
#include "widgets/editors/bytes_edit.h"

#include <utility>

namespace rowscope {

AttributeEditor::AttributeEditor(const Attributes& attributes, const QString& addText, QWidget* parent)
    : QWidget(parent), m_layout(columnOf({}, this, {}, 6)) {
    QPushButton* add = button(addText, Role::Link);
    m_layout->addLayout(rowOf({add, nullptr}));
    for (const auto& [name, value] : attributes) addLine(name, value);
    connect(add, &QPushButton::clicked, this, [this] { addLine({}, {})->setFocus(); });
}

Attributes AttributeEditor::attributes() const {
    Attributes attributes;
    for (const Line& line : m_lines) {
        const std::string name = line.name->bytes();
        const std::string value = line.value->bytes();
        if (name.empty() && value.empty()) continue;
        if (name.empty()) refuse("The value {} needs a name.", quote(value));
        if (!attributes.emplace(name, value).second) refuse("{} is set twice.", quote(name));
    }
    return attributes;
}

BytesEdit* AttributeEditor::addLine(std::string_view name, std::string_view value) {
    const Line line{named(new BytesEdit, tr("Attribute name")), named(new BytesEdit, tr("Attribute value"))};
    line.name->setPlaceholderText(tr("Name"));
    line.value->setPlaceholderText(tr("Value"));
    for (const auto& [field, text] : {std::pair(line.name, name), std::pair(line.value, value)}) {
        field->setValue(text, ValueType::Text, TimeStyle::Utc);
        field->setCursorPosition(0);
        connect(field, &QLineEdit::textChanged, this, &AttributeEditor::changed);
    }
    auto* holder = new QWidget;
    QToolButton* remove = iconButton("close", tr("Remove attribute"), Role::Link);
    QHBoxLayout* fields = rowOf({line.name, line.value, remove}, holder);
    fields->setStretch(0, 2);
    fields->setStretch(1, 3);
    m_layout->insertWidget(m_layout->count() - 1, holder);
    m_lines.push_back(line);
    connect(remove, &QToolButton::clicked, this, [this, holder, line] {
        std::erase_if(m_lines, [&line](const Line& each) { return each.name == line.name; });
        holder->deleteLater();
        emit changed();
    });
    holder->show();
    // Before the button that added it.
    QWidget* previous = m_layout->itemAt(m_layout->count() - 1)->layout()->itemAt(0)->widget()->previousInFocusChain();
    for (QWidget* next : std::initializer_list<QWidget*>{line.name, line.value, remove})
        setTabOrder(std::exchange(previous, next), next);
    return line.name;
}

} // namespace rowscope
